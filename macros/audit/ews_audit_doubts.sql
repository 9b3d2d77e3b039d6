{#
    Why a lack of failing gaps would prove nothing: a column's name and a message. `rows` is
    ews_audit_rows, `judged` is ews_audit_status, and `decision` names the flag or the score.
#}
{% macro ews_audit_doubts(rows, judged, decision, max_recall_gap, min_group_outcomes) -%}
{%- set text = early_warning.ews_text() -%}
{%- set name = 'cast(' ~ early_warning.ews_literal(decision) ~ ' as ' ~ text ~ ')' -%}
with ews_totals as (
    select
        {{ early_warning.ews_ratio('sum(ews_flag)', 'count(*)') }} as flag_rate,
        {{ early_warning.ews_ratio('sum(ews_flag * ews_outcome)', 'sum(ews_outcome)') }} as recall,
        {{ early_warning.ews_ratio('sum(ews_flag * (1 - ews_outcome))', 'sum(1 - ews_outcome)') }} as false_positive_rate,
        {{ early_warning.ews_ratio('count(*)', 'sum(ews_outcome) * sum(1 - ews_outcome)') }} as inverse_size
    from {{ rows }}
    where ews_flag is not null and ews_outcome is not null
),

ews_flag_doubts as (
    select case
        -- By over three standard errors.
        when false_positive_rate - recall > 3 * sqrt(flag_rate * (1 - flag_rate) * inverse_size)
            then concat(
                ' looks inverted: it flags ', {{ early_warning.ews_in_points('recall') }}, '% of those at risk, and ',
                {{ early_warning.ews_in_points('false_positive_rate') }},
                '% of the others. Check the positive values, and that a higher score means more risk.'
            )
        when flag_rate = 1 or least(flag_rate, coalesce(false_positive_rate, 0)) > 0.9
            then concat(
                ' flags ', {{ early_warning.ews_in_points('flag_rate') }},
                '% of all rows, which leaves no room for a gap. Check the threshold or the positive value.'
            )
        when recall < 0.1
            then concat(
                ' flags only ', {{ early_warning.ews_in_points('recall') }},
                '% of those at risk, which leaves no room for a gap. Check the threshold or the positive value.'
            )
    end as doubt
    from ews_totals
),

ews_attributes as (
    select
        attribute,
        max(case when status = 'fail' then 1 else 0 end) = 1 as has_failed,
        max(case when status = 'pass' and group_value not in ('unknown', 'small groups') then 1 else 0 end) = 1 as has_passed,
        {%- for side, test in {'judged': '<>', 'small': '='}.items() %}
        sum(case when status {{ test }} 'too_small' then at_risk_outcomes end) as {{ side }}_outcomes,
        sum(case when status {{ test }} 'too_small' then flagged_at_risk end) as {{ side }}_flagged{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ judged }}
    group by attribute
)

select {{ name }} as attribute, concat({{ name }}, doubt) as message
from ews_flag_doubts
where doubt is not null

union all

select
    attribute,
    concat(
        attribute, ' has no group that could be judged. That takes {{ min_group_outcomes }} at-risk outcomes in a named group, ',
        'and as many outside it. Add more terms, or join its values into larger groups.'
    ) as message
from ews_attributes
where not has_failed and not has_passed

union all

-- An overlooked group must not pass by being split into many.
{%- set small_recall = early_warning.ews_ratio('small_flagged', 'small_outcomes') %}
{%- set judged_recall = early_warning.ews_ratio('judged_flagged', 'judged_outcomes') %}
select
    attribute,
    concat(
        attribute, ' has groups that are too small to judge apart. Together their recall is ',
        {{ early_warning.ews_in_points(small_recall) }}, '%, against ', {{ early_warning.ews_in_points(judged_recall) }},
        '% for everyone else. Join them into larger groups.'
    ) as message
from ews_attributes
where
    not has_failed and has_passed and small_outcomes >= {{ min_group_outcomes }}
    and {{ judged_recall }} - {{ small_recall }} - {{ max_recall_gap }} > 1e-12
{%- endmacro %}
