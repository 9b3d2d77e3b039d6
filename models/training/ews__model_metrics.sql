{{ config(materialized='incremental') }}
{%- set by = ['model_version', 'checkpoint', 'fold'] -%}
{%- set columns = 'model_version, checkpoint, p_at_risk, is_flagged, predicted_band, actual_band, '
    ~ 'train_balanced_accuracy, cutoff_date' %}

with fitted as (
    select * from {{ ref('int_ews__new_predictions') }}
),

predictions as (
    select * from fitted
    where {{ ews_not_yet_stored('fitted', ['model_version']) }}
),

folds as (
    select {{ columns }}, term_id as fold from predictions
    union all
    select {{ columns }}, 'pooled' as fold from predictions
),

metrics as (
    {{ ews_metrics('folds', by) }}
),

training as (
    select
        model_version,
        fold,
        max(cutoff_date) as cutoff_date,
        avg(train_balanced_accuracy) as balanced_accuracy
    from folds
    group by model_version, fold
)

select
    metrics.model_version,
    metrics.checkpoint,
    metrics.fold,
    training.cutoff_date,
    metrics.enrolments,
    metrics.at_risk_outcomes,
    metrics.balanced_accuracy,
    metrics.at_risk_recall,
    metrics.at_risk_precision,
    metrics.at_risk_auc,
    training.balanced_accuracy - metrics.balanced_accuracy as train_validation_gap,
    metrics.flag_rate,
    metrics.calibration_error,
    {{ ews_format_version() }} as format_version
from metrics
inner join training on metrics.model_version = training.model_version and metrics.fold = training.fold
