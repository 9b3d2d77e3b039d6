with scores as (
    select * from {{ ref('int_ews__backtest_scores') }}
),

features as (
    select * from {{ ref('int_ews__point_features') }}
),

due as (
    select * from {{ ref('int_ews__due_backtests') }}
),

cohorts as (
    select * from {{ ref('int_ews__cohorts') }}
)

select
    scores.*,
    due.checkpoint,
    due.is_own_test,
    due.train_balanced_accuracy,
    features.enrolment_key,
    features.student_id,
    features.module_id,
    features.term_id,
    features.programme_id,
    features.study_mode,
    features.term_day,
    features.term_elapsed,
    features.cutoff_date,
    features.engagement_status,
    features.actual_band
from scores
inner join features on scores.point_key = features.point_key
inner join due
    on scores.model_version = due.model_version and features.term_id = due.term_id and features.term_day = due.term_day
-- Flags were set on the whole population. Only those with a result, in a finished cohort, are judged.
inner join cohorts on features.module_id = cohorts.module_id and features.term_id = cohorts.term_id
where features.actual_band is not null
