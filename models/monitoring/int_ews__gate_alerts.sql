{%- set no_version = 'cast(null as ' ~ ews_text() ~ ')' -%}

with model_versions as (
    select * from {{ ref('ews__model_versions') }}
),

-- A group that fails in several parts of the audit is one thing to act on.
findings as (
    select
        *,
        count(*) over (partition by model_version, attribute, group_value) - 1 as other_parts,
        row_number() over (
            partition by model_version, attribute, group_value
            order by message like '%[pooled]' and message not like 'At %' desc, md5(message) asc
        ) as place
    from {{ ref('ews__gate_findings') }}
    where not is_overridden
)

select
    'gate' as topic,
    model_versions.model_version,
    concat(
        'BLOCKED: model ', model_versions.model_version, ' for ', model_versions.checkpoint, '. ', findings.message,
        case
            when findings.other_parts > 0
                then concat(
                    ' It fails in ', {{ ews_counted('findings.other_parts', 'other part') }}, ' of the audit too.'
                )
            else ''
        end,
        case when findings.group_value is not null then concat(
            ' To override it, run `ews override`, or add to fairness_overrides a row with model_version ',
            model_versions.model_version, ', attribute ', findings.attribute, ', group_value ', findings.group_value,
            ', approved_by, reason and expires_on.'
        ) else '' end
    ) as message
from model_versions
inner join findings on model_versions.model_version = findings.model_version
where (model_versions.is_candidate or model_versions.is_pinned) and findings.place = 1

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
