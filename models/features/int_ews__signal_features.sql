with scoring_points as (
    select * from {{ ref('int_ews__point_features') }}
),

signals as (
    select * from {{ ref('stg_ews__signals') }}
),

known as (
    select
        scoring_points.point_key,
        signals.feature,
        signals.feature_value,
        -- The latest value counts; on one day, the value that is most specific to this enrolment.
        row_number() over (
            partition by scoring_points.point_key, signals.signal_name
            order by signals.known_on desc, signals.module_id asc nulls last, signals.term_id asc nulls last
        ) as recency
    from scoring_points
    inner join signals
        on scoring_points.student_id = signals.student_id and scoring_points.cutoff_date > signals.known_on
    where
        (signals.module_id is null or signals.module_id = scoring_points.module_id)
        and (signals.term_id is null or signals.term_id = scoring_points.term_id)
)

select
    point_key,
    feature,
    feature_value
from known
where recency = 1
