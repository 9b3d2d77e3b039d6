with audits as (
    select
        audits.*,
        coalesce(audits.checkpoint, versions.checkpoint) as checkpoint_name
    from {{ ref('stored_ews__audits') }} as audits
    inner join {{ ref('stored_ews__versions') }} as versions on audits.model_version = versions.model_version
    where audits.scope = 'pooled'
),

evidence as (
    select
        model_version,
        checkpoint_name as checkpoint,
        capacity,
        kind,
        attribute,
        audit_number,
        sum(case when group_value <> 'unknown' then members else 0 end) as known,
        max(case when group_value <> 'unknown' then members else 0 end) as largest,
        sum(members) as members
    from audits
    group by model_version, checkpoint_name, capacity, kind, attribute, audit_number
),

shares as (
    select
        *,
        {{ ews_ratio('known', 'members') }} as known_share,
        {{ ews_ratio('known - largest', 'members') }} as minority_share
    from evidence
),

compared as (
    select
        *,
        {%- set rounds = 'over (partition by model_version, checkpoint, capacity, attribute order by audit_number)' %}
        kind = 'attribute'
        and {{ ews_is_less_evidence('', 'max(known_share) ' ~ rounds, 'max(minority_share) ' ~ rounds) }} as is_thinner
    from shares
),

-- An audit that is made again on less evidence does not replace the one before.
numbered as (
    select
        *,
        row_number() over (
            partition by model_version, checkpoint, capacity, attribute order by audit_number desc
        ) as recency
    from compared
    where not is_thinner
)

select
    model_version,
    checkpoint,
    capacity,
    kind,
    attribute,
    audit_number,
    known_share,
    minority_share
from numbered
where recency = 1
