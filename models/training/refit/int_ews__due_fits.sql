with wanted as (
    select * from {{ ref('int_ews__wanted_models') }}
),

reasons as (
    select
        *,
        row_number() over (partition by checkpoint order by nomination_number desc, model_version asc) as recency
    from {{ ref('int_ews__refit_reasons') }}
),

-- The last approved version need not be scoring: a lapsed override must not wipe the slate clean.
approved as (
    select
        *,
        row_number() over (partition by checkpoint order by is_serving desc, nomination_number desc) as recency
    from {{ ref('int_ews__earlier_versions') }}
    where is_serving or was_ever_approved
),

-- The version to beat, unless it was fitted for features that mean something else.
incumbents as (
    select approved.*
    from approved
    inner join reasons on approved.model_version = reasons.model_version
    where approved.is_serving and reasons.can_score
)

select
    wanted.checkpoint,
    wanted.identity_json,
    wanted.known_rows,
    wanted.finished_terms,
    wanted.trained_through,
    -- The same rows and settings would otherwise give the same version again.
    concat(
        wanted.data_hash, case when reasons.refit_reason = 'a checkpoint moved' then reasons.model_version else '' end
    ) as data_hash,
    coalesce(reasons.refit_reason, 'it has no model yet') as refit_reason,
    approved.model_version as replaces_version,
    incumbents.model_version as incumbent_version,
    incumbents.model_json as incumbent_json
from wanted
left join reasons on wanted.checkpoint = reasons.checkpoint and reasons.recency = 1
left join approved on wanted.checkpoint = approved.checkpoint and approved.recency = 1
left join incumbents on wanted.checkpoint = incumbents.checkpoint
where
    wanted.known_rows > 0
    and wanted.checkpoint not in (
        select still_good.checkpoint from reasons as still_good
        where still_good.refit_reason is null
    )
