-- depends_on: {{ ref('stored_ews__builds') }}
with versions as (
    {{ ews_stored_rows('stored_ews__versions') }}
),

standing as (
    {{ ews_stored_rows('ews__model_versions') }}
),

decisions as (
    {{ ews_stored_rows('ews__deployments') }}
),

approved as (
    select distinct model_version from decisions
    where decision <> 'blocked'
)

select
    versions.*,
    coalesce(standing.nomination_number, 0) as nomination_number,
    coalesce(standing.is_serving, false) as is_serving,
    approved.model_version is not null as was_ever_approved
from versions
left join standing on versions.model_version = standing.model_version
left join approved on versions.model_version = approved.model_version
