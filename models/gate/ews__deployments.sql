{{ config(materialized='incremental') }}

with decisions as (
    select * from {{ ref('int_ews__decisions') }}
),

earlier as (
    {{ ews_stored_rows('ews__deployments') }}
),

latest as (
    select
        *,
        row_number() over (partition by model_version order by decision_number desc) as recency
    from earlier
)

select
    decisions.model_version,
    decisions.checkpoint,
    decisions.decision,
    decisions.reason,
    cast({{ ews_next_number('decision_number') }} as bigint) as decision_number,
    {{ ews_as_of() }} as decided_on,
    cast({{ ews_setting('max_recall_gap') }} as {{ ews_double() }}) as max_recall_gap,
    {{ ews_format_version() }} as format_version
from decisions
left join latest
    on
        decisions.model_version = latest.model_version
        and decisions.decision = latest.decision
        and decisions.reason = latest.reason
        and latest.recency = 1
where latest.model_version is null
