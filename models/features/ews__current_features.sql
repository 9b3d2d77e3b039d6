with points as (
    select * from {{ ref('int_ews__point_features') }}
    where is_today
),

scoring_days as (
    select * from {{ ref('int_ews__scoring_days') }}
)

select {{ ews_feature_columns('scoring_days.latest_checkpoint') }}
from points
inner join scoring_days on points.term_id = scoring_days.term_id and points.term_day = scoring_days.term_day
