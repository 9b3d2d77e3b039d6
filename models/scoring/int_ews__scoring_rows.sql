with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

serving_models as (
    select * from {{ ref('int_ews__serving_models') }}
),

features as (
    select * from {{ ref('ews__features') }}
),

served_checkpoints as (
    select
        scoring_points.term_id,
        scoring_points.checkpoint,
        serving_models.model_version,
        row_number() over (
            partition by scoring_points.term_id
            order by max(scoring_points.checkpoint_day) desc, serving_models.model_version asc
        ) as recency
    from scoring_points
    inner join serving_models on scoring_points.checkpoint = serving_models.checkpoint
    where scoring_points.is_active
    group by scoring_points.term_id, scoring_points.checkpoint, serving_models.model_version
)

-- Those who have left since the checkpoint are scored too, so that the ranks do not move.
select
    features.*,
    served_checkpoints.model_version,
    scoring_points.is_active,
    scoring_points.is_provisional,
    not features.is_late_joiner as is_in_population,
    {{ ews_as_of() }} as as_of_date
from features
inner join served_checkpoints
    on features.term_id = served_checkpoints.term_id and features.checkpoint = served_checkpoints.checkpoint
inner join scoring_points on features.point_key = scoring_points.point_key
where served_checkpoints.recency = 1
