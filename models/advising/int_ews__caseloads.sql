{%- set clear_change = 0.1 -%}

with predictions as (
    select * from {{ ref('ews__predictions') }}
),

advisers as (
    select * from {{ ref('stg_ews__advisers') }}
),

trends as (
    select * from {{ ref('int_ews__student_trends') }}
),

contacts as (
    select * from {{ ref('int_ews__contact_standing') }}
),

students as (
    {{ ews_ranked_students('predictions', 'advisers') }}
),

followed as (
    select
        students.*,
        trends.first_flagged_on,
        contacts.last_contacted_on,
        {{ ews_is_on_worklist() }} as is_on_worklist,
        students.is_flagged and trends.was_flagged_last_time is not true as is_newly_flagged,
        case
            when (trends.was_flagged_week_ago or trends.was_no_contact_week_ago) is not true then 'new'
            when students.is_no_contact and not trends.was_no_contact_week_ago then 'worse'
            when trends.risk_today >= trends.risk_week_ago + {{ clear_change }} then 'worse'
            when trends.risk_today <= trends.risk_week_ago - {{ clear_change }} then 'better'
            else 'same'
        end as change,
        -- A contact makes room for the next student, unless this one has got worse since.
        coalesce(contacts.is_recent, false) and not coalesce(
            trends.risk_today >= trends.risk_at_contact + {{ clear_change }}
            or (students.is_no_contact and not trends.was_no_contact_at_contact),
            false
        ) as is_resting
    from students
    left join trends on students.student_id = trends.student_id and students.term_id = trends.term_id
    left join contacts on students.student_id = contacts.student_id
)

select
    *,
    case
        when {{ ews_is_this_week('(is_on_worklist and not is_resting)') }} then 'this_week'
        when not is_on_worklist then null
        when is_resting then 'contacted'
        else 'watch'
    end as priority
from followed
