-- depends_on: {{ ref('stored_ews__builds') }}
with versions as (
    {{ ews_stored_rows('stored_ews__versions', {
        'model_version': 'text', 'checkpoint': 'text', 'identity_json': 'text', 'model_json': 'text'
    }) }}
),

standing as (
    {{ ews_stored_rows('ews__model_versions', {
        'model_version': 'text', 'nomination_number': 'number', 'is_serving': 'boolean'
    }) }}
)

select
    versions.*,
    coalesce(standing.nomination_number, 0) as nomination_number,
    coalesce(standing.is_serving, false) as is_serving
from versions
left join standing on versions.model_version = standing.model_version
