{# A query of the whole numbers from `first` to `last`, in the column `n`. #}
{% macro ews_integers(first, last) -%}
    {{ return(adapter.dispatch('ews_integers', 'early_warning')(first, last)) }}
{%- endmacro %}

{% macro default__ews_integers(first, last) -%}
    select cast(n as integer) as n from generate_series({{ first }}, {{ last }}) as series (n)
{%- endmacro %}

{% macro spark__ews_integers(first, last) -%}
    select explode(sequence({{ first }}, {{ last }})) as n
{%- endmacro %}


{# How many bits of a 32-bit integer are set. #}
{% macro ews_bit_count(value) -%}
    {{ return(adapter.dispatch('ews_bit_count', 'early_warning')(value)) }}
{%- endmacro %}

{% macro default__ews_bit_count(value) -%}
    bit_count({{ value }})
{%- endmacro %}

{% macro postgres__ews_bit_count(value) -%}
    bit_count(cast({{ value }} as bit(32)))
{%- endmacro %}


{#
    Four decimals, alike on every engine and in every row order. Sums differ in their last bits, so
    the tipping point sits just off the half, where marks and shares often land exactly.
#}
{% macro ews_round(value) -%}
    {%- set double = early_warning.ews_double() -%}
    (cast(floor(cast({{ value }} as {{ double }}) * 10000 + 0.5001237) as {{ double }}) / 10000)
{%- endmacro %}


{# A whole number as text, such as 12,345. #}
{% macro ews_thousands(value) -%}
    {{ return(adapter.dispatch('ews_thousands', 'early_warning')(value)) }}
{%- endmacro %}

{% macro default__ews_thousands(value) -%}
    ltrim(to_char({{ value }}, '999,999,999,990'))
{%- endmacro %}

{% macro duckdb__ews_thousands(value) -%}
    format('{:,}', {{ value }})
{%- endmacro %}


{# A number with its noun, such as 1 term or 2 terms. #}
{% macro ews_counted(value, noun) -%}
    concat({{ value }}, case when {{ value }} = 1 then ' {{ noun }}' else ' {{ noun }}s' end)
{%- endmacro %}


{#
    A number under 2^31 that changes when any of these columns does. It is far cheaper than ews_key,
    and differs between engines, so it only tells one build's rows from another's.
#}
{% macro ews_row_hash(columns) -%}
    cast(abs({{ adapter.dispatch('ews_row_hash', 'early_warning')(columns | join(', ')) }} % 2147483647) as bigint)
{%- endmacro %}

{% macro default__ews_row_hash(columns) -%}
    hash_record_extended(row({{ columns }}), 0)
{%- endmacro %}

{% macro duckdb__ews_row_hash(columns) -%}
    hash({{ columns }})
{%- endmacro %}

{% macro spark__ews_row_hash(columns) -%}
    xxhash64({{ columns }})
{%- endmacro %}
