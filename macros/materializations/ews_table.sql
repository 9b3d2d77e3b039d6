{#
    dbt's `table` for PostgreSQL and Spark, without its two hazards: on PostgreSQL that drops other
    people's views and grants, and on Spark it drops the old table before the new one is built.
#}
{% materialization ews_table, default %}
    {%- set relation = this.incorporate(type='table') -%}
    {%- set draft = early_warning.ews_new_draft(relation) -%}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}

    {% do early_warning.ews_create_table(draft, sql) %}
    {% do early_warning.ews_replace_table(relation, draft) %}

    {{ run_hooks(post_hooks) }}
    {% do early_warning.ews_grant(relation) %}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}

{# One statement does it here. dbt-duckdb's `table` takes a dozen, which is much of a small build. #}
{% materialization ews_table, adapter='duckdb' %}
    {%- set existing = load_cached_relation(this) -%}
    {%- set relation = this.incorporate(type='table') -%}
    {%- set is_contracted = config.get('contract').enforced -%}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}

    {% if is_contracted %}{% do get_assert_columns_equivalent(sql) %}{% endif %}
    {# A clone is a view, which no table can replace, and which the model may read. #}
    {% set is_clone = existing and not existing.is_table %}
    {% set built = early_warning.ews_new_draft(relation) if is_clone else relation %}
    {% call statement('main') %}
        create or replace table {{ built }} as ({{ get_select_subquery(sql) if is_contracted else sql }}
        )
    {% endcall %}
    {% if is_clone %}
        {% do adapter.drop_relation(existing) %}
        {% do adapter.rename_relation(built, relation) %}
    {% endif %}

    {{ run_hooks(post_hooks) }}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
