{# True for a row of `alias` whose keys the history does not hold yet, so that reruns add nothing. #}
{% macro ews_not_yet_stored(alias, keys) -%}
    {%- if is_incremental() -%}
        not exists (
            select 1 from {{ this }} as stored
            where {% for key in keys %}stored.{{ key }} = {{ alias }}.{{ key }}{{ ' and ' if not loop.last }}{% endfor %}
        )
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}


{# The next number in a history's own sequence. It orders entries made on the same as-of date. #}
{% macro ews_next_number(column) -%}
    {{ '(select coalesce(max(stored.' ~ column ~ '), 0) + 1 from ' ~ this ~ ' as stored)' if is_incremental() else 1 }}
{%- endmacro %}
