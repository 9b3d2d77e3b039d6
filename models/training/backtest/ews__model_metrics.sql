{{ config(materialized='incremental') }}

-- A checkpoint counts as backtested once it is here, so its predictions are stored first.
-- depends_on: {{ ref('ews__backtest_predictions') }}
{%- set by = ['model_version', 'checkpoint', 'fold'] -%}
{%- set columns = 'model_version, checkpoint, p_at_risk, is_flagged, predicted_band, actual_band, '
    ~ 'train_balanced_accuracy, cutoff_date, enrolment_key, is_own_test' %}

with fitted as (
    select * from {{ ref('int_ews__new_predictions') }}
),

predictions as (
    select * from fitted
    where {{ ews_not_yet_stored('fitted', ['model_version', 'checkpoint']) }}
),

folds as (
    select {{ columns }}, term_id as fold from predictions
    union all
    select {{ columns }}, 'pooled' as fold from predictions
),

metrics as (
    {{ ews_metrics_over_days('folds', by) }}
),

training as (
    select
        model_version,
        checkpoint,
        fold,
        is_own_test,
        max(cutoff_date) as cutoff_date,
        avg(train_balanced_accuracy) as train_balanced_accuracy
    from folds
    group by model_version, checkpoint, fold, is_own_test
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
    -- Training rows are from the whole term, so they are no yardstick for one day of it.
    case when training.is_own_test then training.train_balanced_accuracy - metrics.balanced_accuracy end
        as train_validation_gap,
    metrics.flag_rate,
    metrics.calibration_error,
    {{ ews_format_version() }} as format_version
from metrics
inner join training
    on
        metrics.model_version = training.model_version and metrics.checkpoint = training.checkpoint
        and metrics.fold = training.fold
