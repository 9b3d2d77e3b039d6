with model_versions as (
    select * from {{ ref('ews__model_versions') }}
),

stored_versions as (
    select * from {{ ref('stored_ews__versions') }}
)

-- The gate in the data: a model that is not approved today never reaches the scoring code.
select
    stored_versions.model_version,
    stored_versions.checkpoint,
    stored_versions.model_json
from stored_versions
inner join model_versions on stored_versions.model_version = model_versions.model_version
where model_versions.is_serving
