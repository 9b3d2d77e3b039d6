-- The naive treatment, kept so that its harm can be measured. An average would not do: trees
-- recognise a filled-in constant, and learn that it means "missing".
with engagement as (
    select
        scoring_points.point_key,
        scoring_points.term_id,
        scoring_points.term_day,
        features.engagement_status
    from {{ ref('int_ews__engagement_features') }} as features
    inner join {{ ref('int_ews__scoring_points') }} as scoring_points on features.point_key = scoring_points.point_key
    where {{ ews_setting('unobserved_engagement') == 'typical' }}
),

typical as (
    select
        *,
        row_number() over (partition by term_id, term_day order by point_key) - 1 as lot
    from engagement
    where engagement_status = 'typical'
),

draws as (
    select
        point_key,
        term_id,
        term_day,
        engagement_status,
        point_key % nullif(
            {{ ews_count_if("engagement_status = 'typical'") }} over (partition by term_id, term_day), 0
        ) as lot
    from engagement
)

select
    draws.point_key,
    typical.point_key as stand_in_key
from draws
inner join typical
    on draws.term_id = typical.term_id and draws.term_day = typical.term_day and draws.lot = typical.lot
where draws.engagement_status = 'not_observed'
