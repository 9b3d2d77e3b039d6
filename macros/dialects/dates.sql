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


{# A column as the clocks in `zone` showed it, if its type is an instant. Otherwise it is left be. #}
{% macro ews_local_time(value, type, zone) -%}
    {{ return(adapter.dispatch('ews_local_time', 'early_warning')(value, type, early_warning.ews_literal(zone))) }}
{%- endmacro %}

{% macro default__ews_local_time(value, type, zone) -%}
    {{ 'timezone(' ~ zone ~ ', ' ~ value ~ ')' if 'with time zone' in type else value }}
{%- endmacro %}

{# PostgreSQL takes these four names for abbreviations, which have no summer time. #}
{% macro postgres__ews_local_time(value, type, zone) -%}
    {%- set places = {"'CET'": "'Europe/Brussels'", "'MET'": "'Europe/Brussels'", "'EET'": "'Europe/Athens'", "'WET'": "'Europe/Lisbon'"} -%}
    {{ return(early_warning.default__ews_local_time(value, type, places.get(zone, zone))) }}
{%- endmacro %}

{% macro spark__ews_local_time(value, type, zone) -%}
    {%- if type == 'timestamp' -%}
        convert_timezone('UTC', {{ zone }}, timestampadd(microsecond, unix_micros({{ value }}), timestamp_ntz '1970-01-01'))
    {%- else -%}
        {{ value }}
    {%- endif -%}
{%- endmacro %}
