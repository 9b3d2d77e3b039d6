{{ config(materialized='incremental') }}

with fitted as (
    select * from {{ ref('int_ews__new_predictions') }}
),

weeks as (
    select
        *,
        cast(ceil({{ ews_ratio('term_day', 7) }}) as integer) as term_week
    from fitted
    where is_own_test and {{ ews_not_yet_stored('fitted', ['model_version']) }}
),

metrics as (
    {{ ews_metrics_over_days('weeks', ['model_version', 'checkpoint', 'term_week']) }}
)

select
    model_version,
    checkpoint,
    term_week,
    enrolments,
    at_risk_outcomes,
    at_risk_auc,
    at_risk_recall,
    at_risk_precision,
    flag_rate,
    calibration_error,
    least(at_risk_outcomes, enrolments - at_risk_outcomes) < {{ ews_setting('min_cell_size') }} as is_suppressed,
    {{ ews_format_version() }} as format_version
from metrics
