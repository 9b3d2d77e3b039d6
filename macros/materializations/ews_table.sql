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
