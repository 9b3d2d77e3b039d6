{%- set no_version = 'cast(null as ' ~ ews_text() ~ ')' -%}

with model_versions as (
    select * from {{ ref('ews__model_versions') }}
),

findings as (
    select * from {{ ref('ews__gate_findings') }}
),

warnings as (
    select model_version, message from {{ ref('int_ews__quality_checks') }}
    where not is_blocking

    union all

    select
        model_version,
        concat('Watch ', message, ' [', scope_name, ']') as message
    from {{ ref('int_ews__judged_audits') }}
    -- Among hundreds of pairs some always drift over the limit, so only the sure ones are spoken of.
    where
        verdict = 'watch' and (kind = 'attribute' or (not is_part and not could_be_chance))
        -- Those who fail while engaged are the hardest for any model to see, which is no news.
        and not (kind = 'context' and group_value = 'typical')

    union all

    select distinct
        model_version,
        case
            when status = 'not_recorded' then concat(attribute, ' is not recorded, so it cannot be audited.')
            else concat(attribute, ' = ', group_value, ' has too few at-risk outcomes to judge.')
        end as message
    from {{ ref('ews__fairness_audit') }}
    where
        checkpoint in ('start', 'in_term', {{ ews_literal(ews_checkpoints() | first) }})
        and scope = 'pooled' and kind = 'attribute' and status in ('too_small', 'not_recorded')
)

select
    'gate' as topic,
    model_versions.model_version,
    concat(
        'BLOCKED: model ', model_versions.model_version, ' for ', model_versions.checkpoint, '. ', findings.message,
        case when findings.group_value is not null then concat(
            ' To override it, run `ews override`, or add to fairness_overrides a row with model_version ',
            model_versions.model_version, ', attribute ', findings.attribute, ', group_value ', findings.group_value,
            ', approved_by, reason and expires_on.'
        ) else '' end
    ) as message
from model_versions
inner join findings on model_versions.model_version = findings.model_version
where (model_versions.is_candidate or model_versions.is_pinned) and not findings.is_overridden

union all

select
    'audit' as topic,
    model_versions.model_version,
    concat('Model ', model_versions.model_version, ' for ', model_versions.checkpoint, ': ', warnings.message)
        as message
from model_versions
inner join warnings on model_versions.model_version = warnings.model_version
where model_versions.is_candidate or model_versions.is_serving

{%- for version in ews_setting('pinned_versions') %}

    union all

    select
        'gate' as topic,
        {{ no_version }} as model_version,
        {{ ews_literal(
            'ews_pinned_versions has ' ~ version ~ ', which cannot score: it is unknown, blocked, fitted for other'
            ~ ' features, or pinned with another version of its checkpoint. Choose one from ews__model_versions.'
        ) }} as message
    from model_versions
    having {{ ews_count_if('is_serving and model_version = ' ~ ews_literal(version)) }} = 0
{%- endfor %}

union all

select
    'gate' as topic,
    {{ no_version }} as model_version,
    concat(
        'No model could be fitted for start: no finished term had labelled students enrolled before its first day.',
        ' Check enrolled_on.'
    ) as message
from model_versions
having {{ ews_count_if("is_candidate and checkpoint = 'start'") }} = 0
