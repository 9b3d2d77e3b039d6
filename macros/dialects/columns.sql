{# The columns of a user's table or view. #}
{% macro ews_columns_in(relation) %}
    {{ return(adapter.dispatch('ews_columns_in', 'early_warning')(relation)) }}
{% endmacro %}

{% macro default__ews_columns_in(relation) %}
    {{ return(adapter.get_columns_in_relation(relation)) }}
{% endmacro %}

{# dbt asks information_schema, which leaves out materialized views. A domain counts as its base type. #}
{% macro postgres__ews_columns_in(relation) %}
    {% set columns %}
        select attname, format_type(coalesce(nullif(typbasetype, 0), atttypid), null)
        from pg_attribute
        inner join pg_type on atttypid = pg_type.oid
        where attrelid = to_regclass({{ early_warning.ews_literal(relation.render()) }}) and attnum > 0
        order by attnum
    {% endset %}
    {{ return(sql_convert_columns_in_relation(run_query(columns))) }}
{% endmacro %}
