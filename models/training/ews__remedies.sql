{{ config(materialized='incremental') }}

with fit as (
    select * from {{ ref('int_ews__fit') }}
    where record = 'remedy_trial'
)

select
    model_version,
    checkpoint,
    fold,
    remedy,
    detail,
    attribute,
    group_value,
    gap_before,
    gap_after,
    precision_cost,
    outcome,
    {{ ews_format_version() }} as format_version
from fit
where {{ ews_not_yet_stored('fit', ['model_version']) }}
