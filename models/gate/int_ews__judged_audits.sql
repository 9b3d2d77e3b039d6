{%- set by = ['model_version', 'capacity', 'scope', 'kind'] -%}
{%- set both_scopes = 'over (partition by model_version, capacity, attribute, group_value)' -%}

with stored_audits as (
    select
        *,
        max(audit_number) over (partition by model_version, capacity, attribute) as latest_audit_number
    from {{ ref('stored_ews__audits') }}
    where capacity in (0, {{ ews_setting('worklist_capacity') or 0 }})
),

audits as (
    select
        *,
        -- Pooled minus recent is a cell too: the older folds.
        case when scope = 'recent' then nullif(max(at_risk_outcomes) {{ both_scopes }} - at_risk_outcomes, 0) end
            as older_outcomes
    from stored_audits
    where audit_number = latest_audit_number
),

-- Judged afresh at every build, so that a tighter limit reaches versions that were approved before.
judged as (
    {{ ews_audit_status(
        'audits', by=by, is_recent="scope = 'recent'",
        max_recall_gap=ews_setting('max_recall_gap'), min_group_outcomes=ews_setting('min_group_outcomes')
    ) }}
),

cells as (
    {{ ews_suppressed_cells(
        'judged', by=by, min_cell_size=ews_setting('min_cell_size'),
        size='least(at_risk_outcomes, coalesce(older_outcomes, at_risk_outcomes))'
    ) }}
)

select
    *,
    case when capacity = 0 then scope else concat('worklist_', scope) end as scope_name,
    -- Pairs and contexts warn, and never block.
    case when kind <> 'attribute' and status = 'fail' then 'watch' else status end as verdict,
    {{ ews_gap_message() }} as message,
    -- Either attribute's totals could give away a pair's hidden cell, so the whole pair is withheld.
    is_suppressed or (
        kind = 'pair'
        and {{ ews_count_if('is_suppressed') }} over (partition by model_version, scope, attribute) > 0
    ) as is_withheld
from cells
