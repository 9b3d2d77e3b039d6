{# Makes a finished draft the contents of the model that is being built. #}
{% macro ews_replace_table(relation, draft) %}
    {{ return(adapter.dispatch('ews_replace_table', 'early_warning')(relation, draft)) }}
{% endmacro %}

{% macro default__ews_replace_table(relation, draft) %}
    {% do early_warning.ews_swap_in(draft, relation) %}
    {% do create_indexes(relation) %}
{% endmacro %}

{#
    A public table is refilled in the open transaction, which keeps other people's views and grants.
    Not with `truncate`: that makes readers wait, and shows one with an older snapshot no rows.
#}
{% macro postgres__ews_replace_table(relation, draft) %}
    {% set existing = load_cached_relation(relation) %}
    {% if model.access != 'public' or not existing or not existing.is_table %}
        {{ return(early_warning.default__ews_replace_table(relation, draft)) }}
    {% endif %}

    {% set columns = process_schema_changes('append_new_columns', draft, relation) | map(attribute='quoted') | join(', ') %}
    {% call statement('refill') %}
        -- Two builds at once would each keep the other's rows. This lock lets readers through.
        lock table {{ relation }} in exclusive mode;
        delete from {{ relation }};
        insert into {{ relation }} ({{ columns }}) select {{ columns }} from {{ draft }};
        drop table {{ draft }}
    {% endcall %}
{% endmacro %}
