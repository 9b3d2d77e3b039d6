{# The table in which the next contents of `relation` are written. #}
{% macro ews_draft(relation) %}
    {{ return(relation.incorporate(path={'identifier': relation.identifier ~ '__draft'}, type='table')) }}
{% endmacro %}


{# The same, with any earlier draft gone. #}
{% macro ews_new_draft(relation) %}
    {% set draft = early_warning.ews_draft(relation) %}
    {% do drop_relation_if_exists(load_cached_relation(draft)) %}
    {{ return(draft) }}
{% endmacro %}


{# What the engine's `store` in ml/early_warning/warehouse has to know of a draft, as a Python literal. #}
{% macro ews_python_draft(draft) %}
    {{ return(adapter.dispatch('ews_python_draft', 'early_warning')(draft)) }}
{% endmacro %}

{% macro default__ews_python_draft(draft) %}
    {{ return({'name': draft.render()}) }}
{% endmacro %}

{% macro spark__ews_python_draft(draft) %}
    {{ return({'name': draft.render(), 'file_format': config.get('file_format')}) }}
{% endmacro %}


{# Creates a table from a query, and holds it to the model's contract. #}
{% macro ews_create_table(relation, query) %}
    {{ return(adapter.dispatch('ews_create_table', 'early_warning')(relation, query)) }}
{% endmacro %}

{% macro default__ews_create_table(relation, query) %}
    {% call statement('main') %}{{ get_create_table_as_sql(false, relation, query) }}{% endcall %}
{% endmacro %}

{# Not `create table as`: if killed, that leaves a folder which no table owns and Spark will not reuse. #}
{% macro spark__ews_create_table(relation, query) %}
    {% set types = {} %}
    {% for name, type, _ in run_query('describe query ' ~ query).rows %}{% do types.update({name: type}) %}{% endfor %}
    {% set is_contracted = config.get('contract').enforced %}
    {% if is_contracted %}
        {# Nulls of the same types stand in for the query, which Spark would be slow to plan again. #}
        {% set nulls %}select {% for name in types %}cast(null as {{ types[name] }}) as {{ name }}{{ ', ' if not loop.last }}{% endfor %}{% endset %}
        {% do get_assert_columns_equivalent(nulls) %}
    {% endif %}
    {% call statement('create') %}
        create table {{ relation }} (
            {%- for name in (model.columns if is_contracted else types) %}
            {{ early_warning.ews_identifier(name) }} {{ types[name] }}{{ ',' if not loop.last }}
            {%- endfor %}
        ) {{ file_format_clause() }}
    {% endcall %}
    {% call statement('main') %}insert into {{ relation }} {{ get_select_subquery(query) if is_contracted else query }}{% endcall %}
{% endmacro %}


{#
    Puts a finished draft in the place of `relation`. Spark has no transaction around these steps,
    so the old table is kept until the new one stands: see ews_restore_backups.
#}
{% macro ews_swap_in(draft, relation) %}
    {% set existing = load_cached_relation(relation) %}
    {% set backup = relation.incorporate(path={'identifier': relation.identifier ~ '__backup'}, type=existing.type or 'table') %}
    {% do drop_relation_if_exists(load_cached_relation(backup)) %}
    {% if existing %}{% do adapter.rename_relation(existing, backup) %}{% endif %}
    {% do adapter.rename_relation(draft, relation) %}
    {% if existing %}{% do adapter.drop_relation(backup) %}{% endif %}
{% endmacro %}


{# Clears up after a killed process: drafts go, and a backup is put back if its table is missing. #}
{% macro ews_restore_backups() %}
    {{ return(adapter.dispatch('ews_restore_backups', 'early_warning')()) }}
{% endmacro %}

{% macro default__ews_restore_backups() %}{% endmacro %}

{% macro spark__ews_restore_backups() %}
    {% for node in graph.nodes.values() if node.unique_id.startswith('model.early_warning.') %}
        {% do drop_relation_if_exists(adapter.get_relation(node.database, node.schema, node.alias ~ '__draft')) %}
        {% set backup = adapter.get_relation(node.database, node.schema, node.alias ~ '__backup') %}
        {% if backup and early_warning.ews_stored(node.name) %}
            {% do adapter.drop_relation(backup) %}
        {% elif backup %}
            {% do adapter.rename_relation(backup, backup.incorporate(path={'identifier': node.alias})) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Deletes the rows for which `condition` is true, and commits. #}
{% macro ews_delete_rows(relation, condition) %}
    {{ return(adapter.dispatch('ews_delete_rows', 'early_warning')(relation, condition)) }}
{% endmacro %}

{% macro default__ews_delete_rows(relation, condition) %}
    {% call statement('delete') %}delete from {{ relation }} where {{ condition }}{% endcall %}
    {% do adapter.commit() %}
{% endmacro %}

{% macro spark__ews_delete_rows(relation, condition) %}
    {% do early_warning.ews_rewrite(relation, 'select * from ' ~ relation ~ ' where (' ~ condition ~ ') is not true') %}
{% endmacro %}


{# Sets one column where `condition` is true, and commits. #}
{% macro ews_update_rows(relation, column, value, condition) %}
    {{ return(adapter.dispatch('ews_update_rows', 'early_warning')(relation, column, value, condition)) }}
{% endmacro %}

{% macro default__ews_update_rows(relation, column, value, condition) %}
    {% call statement('update') %}update {{ relation }} set {{ column }} = {{ value }} where {{ condition }}{% endcall %}
    {% do adapter.commit() %}
{% endmacro %}

{% macro spark__ews_update_rows(relation, column, value, condition) %}
    {% set values = [] %}
    {% for name in adapter.get_columns_in_relation(relation) | map(attribute='name') %}
        {% do values.append('case when ' ~ condition ~ ' then ' ~ value ~ ' else ' ~ name ~ ' end' if name == column else early_warning.ews_identifier(name)) %}
    {% endfor %}
    {% do early_warning.ews_rewrite(relation, 'select ' ~ values | join(', ') ~ ' from ' ~ relation) %}
{% endmacro %}


{# Parquet tables can neither delete nor update, so their rows are copied. #}
{% macro ews_rewrite(relation, query) %}
    {% set draft = early_warning.ews_new_draft(relation) %}
    {% do run_query('create table ' ~ draft ~ ' like ' ~ relation) %}
    {% do run_query('insert into ' ~ draft ~ ' ' ~ query) %}
    {% do early_warning.ews_swap_in(draft, relation) %}
{% endmacro %}
