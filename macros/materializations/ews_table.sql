{#
    dbt's `table` for PostgreSQL and Spark, without its two hazards: on PostgreSQL that drops other
    people's views and grants, and on Spark it drops the old table before the new one is built.
#}
{% materialization ews_table, default %}
    {%- set existing = load_cached_relation(this) -%}
    {%- set relation = this.incorporate(type='table') -%}
    {%- set draft = early_warning.ews_new_draft(relation) -%}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}

    {% do early_warning.ews_create_table(draft, sql) %}
    {% if target.type == 'postgres' and model.access == 'public' and existing and existing.is_table %}
        {% do early_warning.ews_refill(relation, draft) %}
    {% else %}
        {% do early_warning.ews_swap_in(draft, relation) %}
        {% do create_indexes(relation) %}
    {% endif %}

    {{ run_hooks(post_hooks) }}
    {% do apply_grants(relation, config.get('grants'), should_revoke=existing is not none) %}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{#
    Gives a table the draft's rows and any new columns, in the open transaction. Not `truncate`,
    which makes readers wait, and shows an empty table to one whose snapshot is older.
#}
{% macro ews_refill(relation, draft) %}
    {% set columns = process_schema_changes('append_new_columns', draft, relation) | map(attribute='quoted') | join(', ') %}
    {% call statement('refill') %}
        -- Two builds at once would each keep the other's rows. This lock lets readers through.
        lock table {{ relation }} in exclusive mode;
        delete from {{ relation }};
        insert into {{ relation }} ({{ columns }}) select {{ columns }} from {{ draft }};
        drop table {{ draft }}
    {% endcall %}
{% endmacro %}
