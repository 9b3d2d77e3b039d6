{{ config(materialized='view') }}

with training_rows as (
    select * from {{ ref('int_ews__training_rows') }}
),

scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

vendor_predictions as (
    select * from {{ ref('stg_ews__vendor_predictions') }}
    where vendor_band is not null
),

vendor_answers as (
    select
        scoring_points.point_key,
        vendor_predictions.vendor_band,
        row_number() over (
            partition by scoring_points.point_key
            order by vendor_predictions.predicted_on desc, vendor_predictions.vendor_band asc
        ) as recency
    from scoring_points
    inner join vendor_predictions
        on
            scoring_points.student_id = vendor_predictions.student_id
            and scoring_points.module_id = vendor_predictions.module_id
            and scoring_points.term_id = vendor_predictions.term_id
            -- Ours is published on the cut-off date, so the vendor's of that date counts too.
            and scoring_points.cutoff_date >= vendor_predictions.predicted_on
)

select
    training_rows.*,
    vendor_answers.vendor_band,
    {{ ews_round('training_rows.last_term_gpa - training_rows.cumulative_gpa') }} as gpa_trend
from training_rows
left join vendor_answers on training_rows.point_key = vendor_answers.point_key and vendor_answers.recency = 1
