with versions as (
    select * from {{ ref('stored_ews__versions') }}
),

deployments as (
    select
        *,
        row_number() over (partition by model_version order by decision_number desc) as recency
    from {{ ref('ews__deployments') }}
),

nominations as (
    select
        model_version,
        max(nomination_number) as nomination_number
    from {{ ref('stored_ews__nominations') }}
    group by model_version
),

standing as (
    select * from {{ ref('int_ews__version_standing') }}
),

judged as (
    select
        versions.*,
        deployments.decision,
        deployments.reason,
        coalesce(nominations.nomination_number, 0) as nomination_number,
        coalesce(standing.is_candidate, false) as is_candidate,
        {{ ews_is_one_of('versions.model_version', ews_setting('pinned_versions')) }} as is_pinned,
        deployments.decision <> 'blocked' and coalesce(standing.can_score, false) as may_serve
    from versions
    inner join deployments on versions.model_version = deployments.model_version and deployments.recency = 1
    left join nominations on versions.model_version = nominations.model_version
    left join standing on versions.model_version = standing.model_version
)

select
    model_version,
    checkpoint,
    family,
    fitted_on,
    refit_reason,
    trained_through,
    cast({{ ews_days_between('trained_through', ews_as_of()) }} as bigint) as age_days,
    finished_terms,
    training_rows,
    replaces_version,
    auc_gain,
    decision,
    reason,
    nomination_number,
    is_candidate,
    is_pinned,
    may_serve and row_number() over (
        partition by checkpoint, may_serve order by is_pinned desc, nomination_number desc
    ) = 1 as is_serving
from judged
