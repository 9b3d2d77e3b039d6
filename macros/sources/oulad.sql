{# The date of an OULAD day number. B terms start on 1 February, and J terms on 1 October. #}
{% macro ews_oulad_date(term, day) -%}
    {%- set start -%}
        cast(
            case right({{ term }}, 1)
                when 'B' then left({{ term }}, 4) || '-02-01'
                when 'J' then left({{ term }}, 4) || '-10-01'
            end as date
        )
    {%- endset -%}
    {{ early_warning.ews_add_days(start, day) }}
{%- endmacro %}


{# The reader's problem columns, from one relation. #}
{% macro ews_read_problems(relation) -%}
    {{ relation }}.read_problem, {{ relation }}.read_problem_column, {{ relation }}.read_problem_fix
{%- endmacro %}
