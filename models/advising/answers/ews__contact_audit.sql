with contacts as (
    select
        contacts.student_id,
        terms.term_id,
        {{ ews_count_if("contacts.result = 'reached'") }} > 0 as is_reached
    from {{ ref('stg_ews__contacts') }} as contacts
    inner join {{ ref('stg_ews__terms') }} as terms
        on contacts.contacted_on between {{ ews_add_days('terms.starts_on', -28) }} and terms.ends_on
    where contacts.is_known and terms.ends_on >= {{ ews_add_days(ews_as_of(), -365) }}
    group by contacts.student_id, terms.term_id
),

listed as (
    select distinct student_id, term_id from {{ ref('int_ews__publications') }}
    where is_listed and term_id in (select contacts.term_id from contacts)
),

-- In the audit's terms, being listed is the need and being contacted is the flag. Being reached
-- is counted where it would add up probabilities.
students as (
    select
        listed.student_id,
        listed.term_id,
        'at_risk' as actual_band,
        contacts.student_id is not null as is_flagged,
        case when contacts.is_reached then 1 else 0 end as p_at_risk
    from listed
    left join contacts on listed.student_id = contacts.student_id and listed.term_id = contacts.term_id
),

cells as (
    {{ ews_group_gaps('students', ['term_id'], 'term_id', ['term_id']) }}
)

select
    term_id,
    attribute,
    group_value,
    {{ ews_unless_suppressed({
        'flagged_students': 'at_risk_outcomes', 'contacted_share': 'recall', 'reached_share': 'calibration_gap + 1',
        'gap': 'recall_gap', 'gap_low': 'gap_low', 'gap_high': 'gap_high',
    }) }}
    case when attribute <> 'overall' then status end as status,
    is_suppressed
from cells
