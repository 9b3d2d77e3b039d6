{{ config(materialized='view') }}

with training_rows as (
    select * from {{ ref('int_ews__training_rows') }}
),

features as (
    select * from {{ ref('int_ews__point_features') }}
),

checkpoints as (
    select * from {{ ref('int_ews__checkpoints') }}
),

-- The in_term model's folds again, on its reporting days. These are judged, and never learned from.
reported as (
    select
        features.point_key,
        features.actual_band,
        checkpoints.checkpoint,
        cohorts.finished_on
    from features
    inner join checkpoints on features.term_id = checkpoints.term_id and features.term_day = checkpoints.checkpoint_day
    inner join {{ ref('int_ews__folds') }} as folds on features.term_id = folds.term_id and folds.checkpoint = 'in_term'
    left join {{ ref('int_ews__cohorts') }} as cohorts
        on features.module_id = cohorts.module_id and features.term_id = cohorts.term_id
    where features.term_day > 0
),

points as (
    select
        point_key, checkpoint, finished_on, is_fold, lot, band, final_mark, known_on, superseded_on, is_in_population,
        finished_on is not null as is_finished,
        case when checkpoint = 'start' then {{ ews_literal(ews_checkpoints() | first) }} end as reporting_day
    from training_rows

    union all

    select
        point_key, 'reported' as checkpoint, null as finished_on, false as is_fold, null as lot,
        actual_band as band, null as final_mark, null as known_on, null as superseded_on, true as is_in_population,
        reported.finished_on is not null as is_finished, reported.checkpoint as reporting_day
    from reported
),

vendor_answers as (
    {{ ews_vendor_answers('features', 'cutoff_date') }}
)

select
    features.*,
    {%- for column in [
        'checkpoint', 'finished_on', 'is_fold', 'lot', 'band', 'final_mark', 'known_on', 'superseded_on',
        'is_in_population', 'is_finished', 'reporting_day',
    ] %}
        points.{{ column }},
    {%- endfor %}
    vendor_answers.vendor_band,
    {{ ews_round('features.last_term_gpa - features.cumulative_gpa') }} as gpa_trend
from points
inner join features on points.point_key = features.point_key
left join vendor_answers
    on
        features.student_id = vendor_answers.student_id and features.module_id = vendor_answers.module_id
        and features.term_id = vendor_answers.term_id and features.cutoff_date = vendor_answers.cutoff_date
