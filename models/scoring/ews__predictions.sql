with scoring_rows as (
    select * from {{ ref('int_ews__scoring_rows') }}
),

scores as (
    select * from {{ ref('int_ews__scores') }}
),

model_versions as (
    select * from {{ ref('ews__model_versions') }}
),

ranked as (
    select
        scoring_rows.*,
        scores.predicted_band,
        scores.p_at_risk,
        scores.p_middle,
        scores.p_high,
        scores.is_flagged,
        {{ ews_priority_rank('term_id') }} as priority_rank
    from scoring_rows
    inner join scores
        on scoring_rows.point_key = scores.point_key and scoring_rows.model_version = scores.model_version
    -- Checked again here, so that selecting this model alone cannot publish old scores of a version since blocked.
    inner join model_versions on scores.model_version = model_versions.model_version
    where model_versions.is_serving
)

select
    student_id,
    module_id,
    term_id,
    programme_id,
    study_mode,
    checkpoint,
    as_of_date,
    {{ ews_add_days('cutoff_date', -1) }} as evidence_through,
    model_version,
    predicted_band,
    p_at_risk,
    p_middle,
    p_high,
    is_flagged,
    priority_rank,
    engagement_status,
    is_provisional,
    term_day
from ranked
