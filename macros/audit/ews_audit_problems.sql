{# Why the rows of ews_audit_rows cannot be audited as they stand: a column's name and a message. #}
{% macro ews_audit_problems(rows, outcome, flag, score, threshold, student, positive, flag_positive) -%}
{%- set text = early_warning.ews_text() -%}
{%- set binary = 'Use 1 and 0, or true and false, or name the positive value; leave out rows where it is unknown.' -%}
{%- set required = [('outcome', outcome, binary)] -%}
{%- if flag is not none %}{% do required.append(('flag', flag, binary)) %}{% endif -%}
{%- if score is not none %}{% do required.append(('score', score, 'Every row needs a number, with a decimal point.')) %}{% endif -%}
{%- if student is not none %}{% do required.append(('student', student, 'Every row needs a student.')) %}{% endif -%}
{%- if flag is none and score is none %}{% do required.append(('flag', 'flag', 'Name a flag or a score column.')) %}{% endif -%}
{%- for role, column, remedy in required %}
select
    cast({{ early_warning.ews_literal(column) }} as {{ text }}) as attribute,
    concat(
        {{ early_warning.ews_literal(column) }}, ' is unreadable in ', cast(count(*) as {{ text }}), ' of the rows, such as ',
        coalesce('"' || nullif(max(ews_{{ role }}_text), '') || '"', 'a blank'), '. {{ remedy }}'
    ) as message
from {{ rows }}
where ews_{{ role }} is null
having count(*) > 0
union all
{%- endfor %}
{%- if flag is none and score is not none and threshold is none %}
select
    {{ early_warning.ews_literal(score) }} as attribute,
    concat(
        {{ early_warning.ews_literal(score) }}, ' runs from ', cast(min(ews_score) as {{ text }}), ' to ', cast(max(ews_score) as {{ text }}),
        ', so it is not a probability. Set the threshold to the lowest score that is flagged.'
    ) as message
from {{ rows }}
having min(ews_score) < 0 or max(ews_score) > 1
union all
{%- endif %}
{#- An empty relation or a mistyped positive value would otherwise show no gap. #}
{%- for role, column, value in [('outcome', outcome, positive), ('flag', flag, flag_positive)] if role == 'outcome' or value is not none %}
select
    {{ early_warning.ews_literal(column) }} as attribute,
    {{ early_warning.ews_literal(
        column ~ ' is never ' ~ ('true' if value is none else '"' ~ value ~ '"')
        ~ ', so there is nothing to audit. Check the column and its positive value.'
    ) }} as message
from {{ rows }}
having coalesce(max(ews_{{ role }}), 0) = 0 and count(ews_{{ role }}) = count(*)
{{ 'union all' if not loop.last }}
{%- endfor %}
{%- endmacro %}
