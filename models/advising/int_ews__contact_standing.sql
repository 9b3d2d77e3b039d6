with contacts as (
    select
        *,
        max(case when result <> 'no_reply' then contacted_on end) over (partition by student_id) as last_answered_on
    from {{ ref('stg_ews__contacts') }}
    where is_known
),

by_student as (
    select
        student_id,
        max(contacted_on) as last_contacted_on,
        -- Only this run of attempts counts: last term's are forgotten, and so are any before an answer.
        count(distinct case
            when contacted_on > greatest(last_answered_on, {{ ews_add_days(ews_as_of(), -120) }}) then contacted_on
        end) as unanswered
    from contacts
    group by student_id
)

select
    student_id,
    last_contacted_on,
    -- Three weeks, one or eight, less four days: a call on any day of the working week counts from its list.
    7 * case when unanswered = 0 then 3 when unanswered < 3 then 1 else 8 end - 4
    > {{ ews_days_between('last_contacted_on', ews_as_of()) }} as is_recent
from by_student
