{{ config(materialized='incremental') }}

with predictions as (
    select * from {{ ref('int_ews__new_predictions') }}
)

select
    student_id,
    module_id,
    term_id,
    programme_id,
    study_mode,
    checkpoint,
    cutoff_date as as_of_date,
    {{ ews_add_days('cutoff_date', -1) }} as evidence_through,
    model_version,
    predicted_band,
    p_at_risk,
    p_middle,
    p_high,
    is_flagged,
    {{ ews_priority_rank('model_version, checkpoint, term_id, term_day') }} as priority_rank,
    engagement_status,
    actual_band,
    {{ ews_format_version() }} as format_version,
    term_day,
    term_elapsed
from predictions
where {{ ews_not_yet_stored('predictions', ['model_version', 'checkpoint']) }}
