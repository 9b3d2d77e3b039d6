with audits as (
    select * from {{ ref('int_ews__judged_audits') }}
),

quality_checks as (
    select * from {{ ref('int_ews__quality_checks') }}
),

versions as (
    select * from {{ ref('stored_ews__versions') }}
),

subjects as (
    select * from {{ ref('int_ews__audit_subjects') }}
),

overrides as (
    select
        *,
        row_number() over (
            partition by lower(model_version), lower(attribute), lower(group_value)
            order by expires_on desc, md5(concat(approved_by, reason)) asc
        ) as recency
    from {{ ref('stg_ews__fairness_overrides') }}
    where is_complete and not is_expired
),

audited as (
    select distinct
        model_version,
        checkpoint,
        capacity,
        attribute
    from audits
),

findings as (
    select
        model_version,
        attribute,
        group_value,
        concat(message, ' [', scope_name, ']') as message
    from audits
    where verdict = 'fail'

    union all

    select
        model_version,
        'check' as attribute,
        check_name as group_value,
        concat(check_name, ': ', message) as message
    from quality_checks
    where is_blocking

    union all

    select
        model_version,
        'check' as attribute,
        check_name as group_value,
        concat(check_name, ': ', message) as message
    from {{ ref('int_ews__lost_attributes') }}

    union all

    -- A selection that skips the audit must not pass for a clean one. Having no group, it has no override.
    select distinct
        versions.model_version,
        'check' as attribute,
        null as group_value,
        'It has not been audited yet. Run a whole dbt build.' as message
    from versions
    left join subjects on versions.model_version = subjects.model_version
    left join audited
        on
            versions.model_version = audited.model_version
            and subjects.checkpoint = audited.checkpoint
            and subjects.capacity = audited.capacity
            and subjects.attribute = audited.attribute
    where
        audited.attribute is null
        and versions.model_version not in (
            select quality_checks.model_version from quality_checks
            where quality_checks.check_name = 'no_walk_forward_evidence'
        )
)

select
    findings.model_version,
    findings.attribute,
    findings.group_value,
    findings.message,
    overrides.approved_by,
    overrides.reason,
    overrides.expires_on,
    overrides.model_version is not null as is_overridden
from findings
left join overrides
    on
        findings.model_version = lower(overrides.model_version)
        and lower(findings.attribute) = lower(overrides.attribute)
        and lower(findings.group_value) = lower(overrides.group_value)
        and overrides.recency = 1
