{#
    Any relation as the audit reads it: the `groups` columns, then ews_student, ews_outcome, ews_flag
    and ews_score, each null where it is unreadable, and each beside the text that it was read from.
#}
{% macro ews_audit_rows(relation, outcome, groups, flag, score, threshold, student, positive, flag_positive) -%}
{%- set double = early_warning.ews_double() -%}
{%- set number = '[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]{1,3})?' -%}
with ews_texts as (
    select
        {%- for group in groups %}
        {{ early_warning.ews_identifier(group) }},
        {%- endfor %}
        {%- for role, column in {'student': student, 'outcome': outcome, 'flag': flag, 'score': score}.items() %}
        trim(cast({{ 'null' if column is none else early_warning.ews_identifier(column) }} as {{ early_warning.ews_text() }}))
            as ews_{{ role }}_text{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ relation }}
),

ews_scores as (
    select
        *,
        case when {{ early_warning.ews_matches('ews_score_text', number) }} then cast(ews_score_text as {{ double }}) end as ews_score
    from ews_texts
)

select
    *,
    nullif(ews_student_text, '') as ews_student,
    {{ early_warning.ews_one_or_zero('ews_outcome_text', positive) }} as ews_outcome,
    {%- if flag is none %}
    cast(ews_score >= cast({{ early_warning.ews_literal(0.5 if threshold is none else threshold) }} as {{ double }}) as integer) as ews_flag
    {%- else %}
    {{ early_warning.ews_one_or_zero('ews_flag_text', flag_positive) }} as ews_flag
    {%- endif %}
from ews_scores
{%- endmacro %}


{# Text as 1, 0 or null. Given `positive`, every other value is 0, save the marks of a missing one. #}
{% macro ews_one_or_zero(text, positive) -%}
    case
        {%- if positive is none %}
        when lower({{ text }}) in ('1', '1.0', '1.00', 'true', 't', 'yes', 'y') then 1
        when lower({{ text }}) in ('0', '0.0', '0.00', 'false', 'f', 'no', 'n') then 0
        {%- else %}
        {%- set named = early_warning.ews_literal(positive | string | trim) %}
        when lower({{ text }}) in (lower({{ named }}), concat({{ named }}, '.0')) then 1
        when lower({{ text }}) not in ('', '?', 'na', 'n/a', 'nan', 'null') then 0
        {%- endif %}
    end
{%- endmacro %}
