{%- set acceptance = ews_sentence([
    'message', "' Accepted by '", 'approved_by', "' until '", 'expires_on', "': '", 'reason'
]) -%}

with versions as (
    select * from {{ ref('stored_ews__versions') }}
),

findings as (
    select * from {{ ref('ews__gate_findings') }}
),

reasons as (
    select
        model_version,
        {{ ews_join_text('case when not is_overridden then message end') }} as blocked_for,
        {{ ews_join_text('case when is_overridden then ' ~ acceptance ~ ' end') }} as overridden_for
    from findings
    group by model_version
)

select
    versions.model_version,
    versions.checkpoint,
    case
        when reasons.blocked_for is not null then 'blocked'
        when reasons.overridden_for is not null then 'overridden'
        else 'approved'
    end as decision,
    coalesce(reasons.blocked_for, reasons.overridden_for, 'Passed every check.') as reason
from versions
left join reasons on versions.model_version = reasons.model_version
