with overrides as (
    select * from {{ ref('stg_ews__fairness_overrides') }}
),

model_versions as (
    select
        model_version,
        not is_candidate and coalesce(
            nomination_number < max(case when is_serving then nomination_number end) over (partition by checkpoint),
            false
        ) as is_superseded
    from {{ ref('ews__model_versions') }}
),

findings as (
    select distinct
        model_version,
        attribute,
        group_value,
        expires_on
    from {{ ref('ews__gate_findings') }}
),

matched as (
    select
        overrides.*,
        case
            when not overrides.is_complete
                then 'is incomplete, and does nothing. It needs its version, group, approver, reason and expiry.'
            when model_versions.model_version is null or model_versions.is_superseded
                then 'is for another version than those in use, and does nothing. It can be removed.'
            when findings.model_version is null then 'matches no failing group or check, and does nothing.'
            -- A renewal has taken its place.
            when findings.expires_on > overrides.expires_on then null
            when overrides.is_expired
                then concat('has expired. Renew it with `ews override --version ', model_versions.model_version, '`.')
            when overrides.expires_on <= {{ ews_add_days(ews_as_of(), 30) }}
                then 'expires within 30 days, and the version will then stop scoring.'
        end as trouble
    from overrides
    left join model_versions on lower(overrides.model_version) = model_versions.model_version
    left join findings
        on
            model_versions.model_version = findings.model_version
            and lower(overrides.attribute) = lower(findings.attribute)
            and lower(overrides.group_value) = lower(findings.group_value)
)

select
    'override' as topic,
    model_version,
    {{ ews_sentence([
        "'The override of '", 'attribute', "' = '", 'group_value', "' for version '", 'model_version',
        "' (expires_on '", 'expires_on', "') '", 'trouble'
    ]) }} as message
from matched
where trouble is not null
