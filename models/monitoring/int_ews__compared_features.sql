{{ config(materialized='view') }}

with days as (
    select term_id, term_day from {{ ref('int_ews__drift_days') }}
    union
    select reference_term_id as term_id, reference_day as term_day from {{ ref('int_ews__drift_days') }}
)

select features.*
from {{ ref('int_ews__point_features') }} as features
inner join days on features.term_id = days.term_id and features.term_day = days.term_day
