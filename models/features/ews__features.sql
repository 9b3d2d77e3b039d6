with points as (
    select * from {{ ref('int_ews__point_features') }}
),

checkpoints as (
    select * from {{ ref('int_ews__checkpoints') }}
)

select {{ ews_feature_columns('checkpoints.checkpoint') }}
from points
inner join checkpoints on points.term_id = checkpoints.term_id and points.term_day = checkpoints.checkpoint_day
