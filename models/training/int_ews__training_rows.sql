{{ config(materialized='view') }}

with features as (
    select * from {{ ref('int_ews__point_features') }}
),

training_points as (
    select * from {{ ref('int_ews__training_points') }}
),

results as (
    select * from {{ ref('int_ews__results') }}
)

select
    features.*,
    training_points.checkpoint,
    training_points.finished_on,
    training_points.is_fold,
    training_points.lot,
    results.band,
    results.final_mark,
    results.known_on,
    results.superseded_on,
    -- A regraded enrolment has a row for each result. Its latest stands for it in a ranking.
    results.superseded_on is null as is_in_population
from training_points
inner join features on training_points.point_key = features.point_key
left join results on features.enrolment_key = results.enrolment_key
