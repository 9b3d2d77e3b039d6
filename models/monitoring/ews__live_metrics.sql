with live_outcomes as (
    select * from {{ ref('int_ews__live_outcomes') }}
),

metrics as (
    {{ ews_metrics_over_days('live_outcomes', ['term_id', 'checkpoint']) }}
)

select
    term_id,
    checkpoint,
    enrolments,
    at_risk_outcomes,
    balanced_accuracy,
    at_risk_recall,
    at_risk_precision,
    at_risk_auc,
    flag_rate,
    calibration_error
from metrics
