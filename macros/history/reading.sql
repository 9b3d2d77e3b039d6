{#
    The table that an earlier build left for one of our models, or none. It is not a ref, because a
    build has to read the history that is downstream of it. So dbt cannot check the name, and this does.
#}
{% macro ews_stored(name) %}
    {% if not execute %}
        {{ return(none) }}
    {% endif %}
    {% set node = graph.nodes.get('model.early_warning.' ~ name) %}
    {% if not node %}
        {% do exceptions.raise_compiler_error('There is no enabled model ' ~ name ~ ', so its history cannot be read.') %}
    {% endif %}
    {{ return(adapter.get_relation(node.database, node.schema, node.alias)) }}
{% endmacro %}

{#
    The declared columns of an earlier build's table, which has no rows before the first build. A
    column that a later format `added` is null until the table has gained it.
#}
{% macro ews_stored_rows(name) -%}
    {%- set relation = early_warning.ews_stored(name) -%}
    {%- set table = dict(early_warning.ews_history(), **early_warning.ews_carried_over())[name] -%}
    {%- set added = table.get('added', {}) -%}
    {%- set present = adapter.get_columns_in_relation(relation) | map(attribute='name') | list if relation and added else [] -%}
    select
        {%- for column, type in dict(table.columns, **added).items() %}
        cast({{ column if relation and (column not in added or column in present) else 'null' }} as {{ early_warning.ews_type(type) }})
            as {{ column }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ relation or '(select 1 as nothing) as absent where 1 = 0' }}
{%- endmacro %}

{#
    History that a finished build wrote, and that has since been dropped or renamed. It would read as
    empty, and the next build would forget every model, block and override that it recorded.
#}
{% macro ews_lost_history_problems() %}
    {% set history = dict(early_warning.ews_history().items() | rejectattr('1.platform')) %}
    {% set last_written = early_warning.ews_stored('ews__prediction_history') %}
    {% set lost = [] %}
    {% for name in history if not early_warning.ews_stored(name) %}
        {% do lost.append(name) %}
    {% endfor %}
    {# The worklist is built after all of the history, so without it the first build has not finished. #}
    {% if not lost or lost | length == history | length or not early_warning.ews_stored('ews__worklist') %}
        {{ return([]) }}
    {% endif %}
    {% set format = (run_query('select max(format_version) from ' ~ last_written)[0][0] if last_written) or 1 %}
    {% set problems = [] %}
    {% for name in lost if history[name].since <= format %}
        {% set node = graph.nodes['model.early_warning.' ~ name] %}
        {% do problems.append(
            'The history table ' ~ node.schema ~ '.' ~ node.alias ~ ' has gone, though the rest is here. Give it back its name,'
            ~ ' or restore it from a backup. To start afresh, build in an empty schema.'
        ) %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}
