{#
    Without zero-copy clones, `dbt clone` makes views. The next run would replace a view of the history
    with an empty table, and no seed can be loaded into one, so those are copied. dbt looks for a macro
    in the model's own package first: these two replace its own for our models, and for no others.
#}
{% macro can_clone_table() %}
    {{ return(model.config.materialized in ['incremental', 'seed']) }}
{% endmacro %}


{# dbt expects a warehouse that commits this by itself. #}
{% macro create_or_replace_clone(this_relation, defer_relation) %}
    {% do drop_relation_if_exists(load_cached_relation(this_relation)) %}
    {% call statement('copy') %}create table {{ this_relation }} as select * from {{ defer_relation }}{% endcall %}
    {% do adapter.commit() %}
    select 1
{% endmacro %}


{# dbt rebuilds a view from nothing, whatever `full_refresh` says. #}
{% macro ews_cloned_history_problems() %}
    {% for name in early_warning.ews_history() if 'model.early_warning.' ~ name in graph.nodes
        and early_warning.ews_stored(name) and early_warning.ews_stored(name).is_view %}
        {{ return([
            'The history table ' ~ name ~ ' is a view, which dbt would replace with an empty table.'
            ~ ' If this schema is a clone, make it again with dbt clone --full-refresh.'
        ]) }}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}
