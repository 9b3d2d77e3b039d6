with live_outcomes as (
    select * from {{ ref('int_ews__live_outcomes') }}
),

cells as (
    {{ ews_group_gaps('live_outcomes', ['term_id', 'checkpoint'], 'enrolment_key', ['term_id'], with_total=false) }}
)

select
    term_id,
    checkpoint,
    attribute,
    group_value,
    at_risk_outcomes,
    outcome_rate,
    flag_rate,
    recall,
    recall_gap,
    gap_low,
    gap_high,
    could_be_chance,
    status,
    {{ ews_gap_message() }} as message,
    is_suppressed
from cells
