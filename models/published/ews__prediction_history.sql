{{ config(materialized='incremental') }}

with predictions as (
    select * from {{ ref('ews__predictions') }}
)

select
    student_id,
    module_id,
    term_id,
    programme_id,
    study_mode,
    checkpoint,
    as_of_date,
    evidence_through,
    model_version,
    predicted_band,
    p_at_risk,
    p_middle,
    p_high,
    is_flagged,
    priority_rank,
    engagement_status,
    is_provisional,
    cast({{ ews_next_number('publication_number') }} as bigint) as publication_number,
    {{ ews_format_version() }} as format_version
from predictions
-- A day that is run again adds only the answers that changed.
where {{ ews_not_yet_stored('predictions', [
    'as_of_date', 'student_id', 'module_id', 'term_id', 'model_version', 'predicted_band', 'p_at_risk'
]) }}
