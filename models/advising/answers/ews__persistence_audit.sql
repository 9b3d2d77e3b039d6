with model_versions as (
    select * from {{ ref('ews__model_versions') }}
    where is_candidate or is_serving
),

backtest as (
    select * from {{ ref('ews__backtest_predictions') }}
),

persistence as (
    select * from {{ ref('stg_ews__persistence') }}
),

-- Not coming back stands in for the at-risk outcome, and a flag in any module counts.
student_terms as (
    select
        backtest.model_version,
        backtest.checkpoint,
        backtest.student_id,
        backtest.term_id,
        case when persistence.persisted then 'persisted' else 'at_risk' end as actual_band,
        {{ ews_count_if('backtest.is_flagged') }} > 0 as is_flagged,
        max(backtest.p_at_risk) as p_at_risk
    from backtest
    inner join model_versions on backtest.model_version = model_versions.model_version
    inner join persistence
        on backtest.student_id = persistence.student_id and backtest.term_id = persistence.term_id
    group by
        backtest.model_version, backtest.checkpoint, backtest.student_id, backtest.term_id, backtest.as_of_date,
        persistence.persisted
),

cells as (
    {{ ews_group_gaps('student_terms', ['model_version', 'checkpoint'], 'term_id', ['model_version']) }}
)

select
    model_version,
    checkpoint,
    attribute,
    group_value,
    at_risk_outcomes as leavers,
    recall as flagged_share,
    recall_low as flagged_share_low,
    recall_high as flagged_share_high,
    is_suppressed,
    recall_gap as gap,
    case when recall_gap is not null then gap_low end as gap_low,
    case when recall_gap is not null then gap_high end as gap_high,
    case when attribute <> 'overall' then status end as status,
    flag_rate
from cells
