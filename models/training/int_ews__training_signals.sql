{{ config(materialized='view') }}

select signals.*
from {{ ref('int_ews__signal_features') }} as signals
where signals.point_key in (select points.point_key from {{ ref('int_ews__training_points') }} as points)
