{# The layout of the stored tables and models. Raise it only together with a tested migration. #}
{% macro ews_format_version() %}
    {{ return(1) }}
{% endmacro %}


{# Whether dbt is writing tables, as opposed to parsing, compiling or documenting. #}
{% macro ews_is_building() %}
    {{ return(execute and flags.WHICH in ['run', 'build', 'retry']) }}
{% endmacro %}


{#
    The table that an earlier build left for one of our models, or none. It is not a ref, because
    the fit has to read the history that is downstream of it.
#}
{% macro ews_stored(name) %}
    {% set node = graph.nodes.get('model.early_warning.' ~ name) if execute else none %}
    {{ return(adapter.get_relation(node.database, node.schema, node.alias) if node else none) }}
{% endmacro %}


{# Some columns of an earlier build's table, which has no rows before the first build. #}
{% macro ews_stored_rows(name, columns) -%}
    {%- set relation = early_warning.ews_stored(name) -%}
    select
        {%- for column, type in columns.items() %}
        cast({{ column if relation else 'null' }} as {{ early_warning.ews_type(type) }}) as {{ column }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ relation or '(select 1 as nothing) as absent where 1 = 0' }}
{%- endmacro %}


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
