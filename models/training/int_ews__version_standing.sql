with new_versions as (
    select * from {{ ref('int_ews__new_versions') }}
),

earlier as (
    select
        *,
        row_number() over (
            partition by checkpoint, refit_reason is null order by nomination_number desc, model_version asc
        ) as recency
    from {{ ref('int_ews__refit_reasons') }}
)

select
    model_version,
    checkpoint,
    true as can_score,
    true as is_candidate
from new_versions

union all

select
    model_version,
    checkpoint,
    can_score,
    refit_reason is null and recency = 1 as is_candidate
from earlier
-- A forced refit of the same rows gives the same version again.
where model_version not in (select new_versions.model_version from new_versions)
