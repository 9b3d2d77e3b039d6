with versions as (
    select distinct
        model_version,
        checkpoint
    from {{ ref('ews__model_metrics') }}
),

audits as (
    {{ ews_stored_rows('stored_ews__audits') }}
),

latest as (
    select
        model_version,
        max(audit_number) as audit_number
    from audits
    group by model_version
),

unknown_then as (
    select audits.*
    from audits
    inner join latest on audits.model_version = latest.model_version and audits.audit_number = latest.audit_number
    where audits.capacity = 0 and audits.scope = 'pooled' and audits.group_value = 'unknown'
),

enrolments as (
    select distinct
        model_version,
        checkpoint,
        student_id,
        module_id,
        term_id
    from {{ ref('ews__backtest_predictions') }}
    where model_version in (select unknown_then.model_version from unknown_then)
),

-- An audit made while most of `students` was missing would otherwise stand for a whole term.
filled_in as (
    select unknown_then.model_version
    from unknown_then
    inner join enrolments as backtest
        on
            unknown_then.model_version = backtest.model_version
            and coalesce(unknown_then.checkpoint, backtest.checkpoint) = backtest.checkpoint
    inner join {{ ref('int_ews__groups') }} as student_groups
        on backtest.student_id = student_groups.student_id and unknown_then.attribute = student_groups.attribute
    group by unknown_then.model_version, backtest.checkpoint, unknown_then.attribute, unknown_then.members
    having unknown_then.members - {{ ews_count_if("student_groups.group_value = 'unknown'") }} > 0.05 * count(*)
)

select
    versions.model_version,
    versions.checkpoint,
    case
        when latest.audit_number is null then 1
        when {{ ews_setting('force_refit') }} then latest.audit_number + 1
        when versions.model_version in (select filled_in.model_version from filled_in) then latest.audit_number + 1
        else latest.audit_number
    end as audit_number
from versions
left join latest on versions.model_version = latest.model_version
