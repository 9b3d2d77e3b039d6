{# Whole days from one date to another. dbt.datediff and dbt.dateadd go through timestamps. #}
{% macro ews_days_between(earlier, later) -%}
    {{ return(adapter.dispatch('ews_days_between', 'early_warning')(earlier, later)) }}
{%- endmacro %}

{% macro default__ews_days_between(earlier, later) -%}
    ({{ later }} - {{ earlier }})
{%- endmacro %}

{% macro spark__ews_days_between(earlier, later) -%}
    datediff({{ later }}, {{ earlier }})
{%- endmacro %}


{# A date moved by whole days. All three engines add a 32-bit integer to a date. #}
{% macro ews_add_days(date, days) -%}
    ({{ date }} + cast({{ days }} as integer))
{%- endmacro %}
