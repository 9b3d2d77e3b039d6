{{ config(materialized='incremental') }}

with fitted as (
    select * from {{ ref('int_ews__fit') }}
    where record = 'fold_model'
)

select
    model_version,
    fold as term_id,
    scores_from,
    scores_until,
    train_balanced_accuracy,
    model_json,
    {{ ews_format_version() }} as format_version
from fitted
where {{ ews_not_yet_stored('fitted', ['model_version']) }}
