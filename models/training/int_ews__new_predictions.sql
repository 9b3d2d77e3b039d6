with fit as (
    select * from {{ ref('int_ews__fit') }}
    where record = 'backtest_prediction'
),

features as (
    select * from {{ ref('ews__features') }}
)

select
    fit.model_version,
    fit.checkpoint,
    features.student_id,
    features.module_id,
    features.term_id,
    features.programme_id,
    features.study_mode,
    features.cutoff_date,
    features.engagement_status,
    fit.predicted_band,
    fit.p_at_risk,
    fit.p_middle,
    fit.p_high,
    fit.is_flagged,
    fit.risk_score,
    fit.incumbent_score,
    fit.train_balanced_accuracy,
    {%- for family in ews_feature_families() %}
        fit.{{ family }}_observed,
        fit.{{ family }}_contribution,
    {%- endfor %}
    fit.actual_band
from fit
inner join features on fit.point_key = features.point_key
