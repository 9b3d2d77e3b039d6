{#
    A whole number that changes when any of these columns does, to four decimals. It is far cheaper
    than hashing their text, which the engines also write in different ways.
#}
{% macro ews_checksum(columns) -%}
    (0
    {%- for column in columns %}
        + {{ 7919 * loop.index ** 2 % 1009 + 1 }} * cast(floor(greatest(least(coalesce({{ column }}, -0.4321), 1e6), -1e6) * 10000 + 0.5) as bigint)
    {%- endfor %}
    )
{%- endmacro %}
