with signal_features as (
    select * from {{ ref('int_ews__signal_features') }}
),

scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

current_terms as (
    select distinct term_id from scoring_points
    where is_active
),

needed as (
    select point_key from {{ ref('int_ews__training_points') }}
    union
    select point_key from scoring_points
    where term_id in (select current_terms.term_id from current_terms)
)

select signal_features.*
from signal_features
inner join needed on signal_features.point_key = needed.point_key
