{%- set by = ['model_version', 'checkpoint', 'capacity', 'scope', 'kind'] -%}
{%- set both_scopes = 'over (partition by model_version, checkpoint, capacity, attribute, group_value)' -%}
{%- set rates = [
    'outcome_rate', 'flag_rate', 'recall', 'at_risk_precision', 'false_positive_rate', 'calibration_gap',
] -%}

with stored_audits as (
    select
        evidence.checkpoint,
        {%- for column in [
            'model_version', 'capacity', 'scope', 'kind', 'attribute', 'group_value', 'members', 'at_risk_outcomes',
            'rest_at_risk_outcomes', 'rest_recall', 'recall_gap', 'gap_low', 'gap_high', 'gap_z',
        ] %}
            audits.{{ column }},
        {%- endfor %}
        {%- for rate in rates %}
            audits.{{ rate }},
            audits.{{ rate }}_low,
            audits.{{ rate }}_high,
        {%- endfor %}
        versions.checkpoint = 'in_term' and evidence.checkpoint <> 'in_term' as is_one_day
    from {{ ref('stored_ews__audits') }} as audits
    inner join {{ ref('stored_ews__versions') }} as versions on audits.model_version = versions.model_version
    inner join {{ ref('int_ews__audit_evidence') }} as evidence
        on
            audits.model_version = evidence.model_version
            and coalesce(audits.checkpoint, versions.checkpoint) = evidence.checkpoint
            and audits.capacity = evidence.capacity and audits.attribute = evidence.attribute
            and audits.audit_number = evidence.audit_number
    where audits.capacity in ({{ ews_audited_lists().values() | join(', ') }})
),

audits as (
    select
        *,
        -- Part of the evidence is noisier than the whole, so there a gap must also be beyond chance.
        scope <> 'pooled' or is_one_day as is_part,
        -- Pooled minus recent is a cell too: the older folds.
        case when scope = 'recent' then nullif(max(at_risk_outcomes) {{ both_scopes }} - at_risk_outcomes, 0) end
            as older_outcomes
    from stored_audits
),

-- Judged afresh at every build, so that a tighter limit reaches versions that were approved before.
-- The allowance for chance is shared among all of the parts.
judged as (
    {{ ews_audit_status(
        'audits', by=['model_version', 'capacity', 'kind', 'is_part'], is_recent='is_part',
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
    concat(case when capacity > 0 then 'worklist_' when capacity < 0 then 'this_week_' else '' end, scope)
        as scope_name,
    -- Pairs and contexts warn, and never block. Nor does this week's list, which is only where the calls start.
    case when (kind <> 'attribute' or capacity < 0) and status = 'fail' then 'watch' else status end as verdict,
    concat(case when is_one_day then concat('At ', checkpoint, ', ') else '' end, {{ ews_gap_message() }}) as message,
    -- Either attribute's totals could give away a pair's hidden cell, so the whole pair is withheld.
    is_suppressed or (
        kind = 'pair'
        and {{ ews_count_if('is_suppressed') }} over (partition by model_version, checkpoint, scope, attribute) > 0
    ) as is_withheld
from cells
