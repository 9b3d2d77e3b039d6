{%- set rates = [
    'outcome_rate', 'flag_rate', 'recall', 'at_risk_precision', 'false_positive_rate', 'calibration_gap'
] -%}

with known_groups as (
    select distinct attribute, group_value from {{ ref('int_ews__groups') }}
),

-- A small cell is named only if it is one of today's groups. A pair's name would give away one of a
-- student's attributes to whoever knows the other, and an old audit may hold text since refused.
audits as (
    select judged.*
    from {{ ref('int_ews__judged_audits') }} as judged
    left join known_groups
        on judged.attribute = known_groups.attribute and judged.group_value = known_groups.group_value
    where
        judged.kind <> 'whole'
        and (
            judged.at_risk_outcomes >= {{ ews_setting('min_cell_size') }}
            or judged.kind = 'context' or known_groups.attribute is not null
        )
),

versions as (
    select * from {{ ref('stored_ews__versions') }}
),

overridden as (
    select distinct model_version, attribute, group_value from {{ ref('ews__gate_findings') }}
    where is_overridden
),

expected as (
    select cast(null as {{ ews_text() }}) as attribute
    {%- for attribute in ews_setting('expected_attributes') %}
        union
        select {{ ews_literal(attribute | lower) }} as attribute
    {%- endfor %}
),

scopes as (
    select 'pooled' as scope
    union all
    select 'recent' as scope
),

-- No group vanishes: one with nobody in the folds is listed as too small.
cells as (
    select model_version, checkpoint, scope_name as scope, kind, attribute, group_value, 'too_small' as status_if_empty
    from audits

    union

    select
        audits.model_version, audits.checkpoint, audits.scope_name as scope, audits.kind, audits.attribute,
        known_groups.group_value, 'too_small' as status_if_empty
    from audits
    inner join known_groups on audits.attribute = known_groups.attribute

    union

    select
        versions.model_version, versions.checkpoint, scopes.scope, 'attribute' as kind, expected.attribute,
        'not_recorded' as group_value, 'not_recorded' as status_if_empty
    from versions
    cross join scopes
    inner join expected on expected.attribute is not null
    left join audits on versions.model_version = audits.model_version and expected.attribute = audits.attribute
    left join known_groups on expected.attribute = known_groups.attribute
    where audits.attribute is null and known_groups.attribute is null
)

select
    cells.model_version,
    cells.checkpoint,
    cells.scope,
    cells.kind,
    cells.attribute,
    cells.group_value,
    coalesce(audits.members, 0) as enrolments,
    coalesce(audits.at_risk_outcomes, 0) as at_risk_outcomes,
    {%- for rate in rates %}
        audits.{{ rate }},
        audits.{{ rate }}_low,
        audits.{{ rate }}_high,
    {%- endfor %}
    audits.recall_gap,
    coalesce(audits.gap_low, -1) as gap_low,
    coalesce(audits.gap_high, 1) as gap_high,
    coalesce(audits.could_be_chance, true) as could_be_chance,
    case
        when audits.verdict = 'fail' and overridden.model_version is not null then 'overridden'
        else coalesce(audits.verdict, cells.status_if_empty)
    end as status,
    coalesce(audits.is_withheld, false) as is_suppressed
from cells
left join audits
    on
        cells.model_version = audits.model_version and cells.checkpoint = audits.checkpoint
        and cells.scope = audits.scope_name
        and cells.attribute = audits.attribute and cells.group_value = audits.group_value
left join overridden
    on
        cells.model_version = overridden.model_version
        and cells.attribute = overridden.attribute and cells.group_value = overridden.group_value
