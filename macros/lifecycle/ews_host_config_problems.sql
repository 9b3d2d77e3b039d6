{# A host project's macros and configs overrule a package's. These are the ways in which that does harm. #}
{% macro ews_host_config_problems() %}
    {% set public = graph.nodes['model.early_warning.ews__predictions'] %}
    {% set private = graph.nodes['model.early_warning.stg_ews__student_attributes'] %}
    {% set history = graph.nodes['model.early_warning.stored_ews__builds'] %}
    {% set own_name = ' In dbt_project.yml, move it from directly under `models:` to under the name of your project.' %}
    {% set problems = [] %}

    {% if (private.database, private.schema) == (public.database, public.schema) and not early_warning.ews_setting('allow_shared_schema') %}
        {% do problems.append(
            'Student attributes would be stored in ' ~ public.schema ~ ', beside the public tables. Let your generate_schema_name'
            ~ ' and +schema keep the custom schema ews_internal apart or, if only the right people can read '
            ~ public.schema ~ ', set ews_allow_shared_schema to true.'
        ) %}
    {% endif %}
    {% if history.config.materialized != 'incremental' %}
        {% do problems.append('+materialized: ' ~ history.config.materialized ~ ' also applies to early_warning, and would erase its history.' ~ own_name) %}
    {% endif %}
    {% if history.config.full_refresh is not false or history.config.incremental_strategy != 'append' %}
        {% do problems.append('+full_refresh or +incremental_strategy also applies to early_warning, whose history is only appended to.' ~ own_name) %}
    {% endif %}

    {# Dropping such a table leaves its files, so an erased student would stay on disk. #}
    {% if history.config.get('location_root') and target.type == 'spark' %}
        {% do problems.append('+location_root also applies to early_warning, whose tables go where their schema says.' ~ own_name) %}
    {% endif %}

    {% set models = early_warning.ews_setting('inputs').values() | list if early_warning.ews_setting('source') == 'project' else [] %}
    {% for node in graph.nodes.values() if node.name in models and node.package_name == project_name %}
        {% if node.config.materialized == 'ephemeral' %}
            {% do problems.append('ews_inputs names ' ~ node.name ~ ', which is ephemeral, so its columns cannot be listed. Make it a view.') %}
        {# DuckDB has no grants: whoever can open the file can read every schema. #}
        {% elif node.name == early_warning.ews_setting('inputs').get('students') and (node.database, node.schema) == (public.database, public.schema)
            and target.type != 'duckdb' and not early_warning.ews_setting('allow_shared_schema') %}
            {% do problems.append(
                'Your model ' ~ node.name ~ ' puts student attributes in ' ~ public.schema ~ ', beside the public tables. Give it another'
                ~ ' +schema and drop the old one or, if only the right people can read ' ~ public.schema ~ ', set ews_allow_shared_schema to true.'
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}
