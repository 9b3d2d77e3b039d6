{# A 64-bit float. dbt.type_float() is 32-bit on DuckDB and Spark. #}
{% macro ews_double() -%}
    {{ return(adapter.dispatch('ews_double', 'early_warning')()) }}
{%- endmacro %}

{% macro default__ews_double() -%}
    double precision
{%- endmacro %}

{% macro spark__ews_double() -%}
    double
{%- endmacro %}


{% macro ews_text() -%}
    {{ return(adapter.dispatch('ews_text', 'early_warning')()) }}
{%- endmacro %}

{% macro default__ews_text() -%}
    text
{%- endmacro %}

{% macro spark__ews_text() -%}
    string
{%- endmacro %}


{# A time as the clock showed it. Spark's `timestamp` is an instant, which moves with the time zone. #}
{% macro ews_timestamp() -%}
    {{ return(adapter.dispatch('ews_timestamp', 'early_warning')()) }}
{%- endmacro %}

{% macro default__ews_timestamp() -%}
    timestamp
{%- endmacro %}

{% macro spark__ews_timestamp() -%}
    timestamp_ntz
{%- endmacro %}


{# The engine's name for a type of the input layout. #}
{% macro ews_type(name) -%}
    {%- set types = {'text': early_warning.ews_text, 'number': early_warning.ews_double, 'timestamp': early_warning.ews_timestamp} -%}
    {{ return(types[name]() if name in types else name) }}
{%- endmacro %}


{# A float division that is null where the denominator is 0. On PostgreSQL, 1 / 7 is 0. #}
{% macro ews_ratio(numerator, denominator) -%}
    (cast({{ numerator }} as {{ early_warning.ews_double() }}) / nullif({{ denominator }}, 0))
{%- endmacro %}
