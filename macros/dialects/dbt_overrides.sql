{#
    dbt looks for a macro in the model's own package first, so these replace its own for our models,
    and for no others. macros/lifecycle/clone.sql has two more.
#}

{# A PostgreSQL role may have no right to temporary tables, so an incremental model's new rows wait in a draft. #}
{% macro make_temp_relation(base_relation, suffix='__dbt_tmp') %}
    {{ return(early_warning.ews_new_draft(base_relation) if early_warning.ews_adds_from_draft() else dbt.make_temp_relation(base_relation, suffix)) }}
{% endmacro %}


{% macro get_create_table_as_sql(temporary, relation, sql) %}
    {% set sql = early_warning.ews_without_double_aliases(sql) %}
    {{ return(dbt.get_create_table_as_sql(temporary and not early_warning.ews_adds_from_draft(), relation, sql)) }}
{% endmacro %}


{# A clone gives the view of a Python model no query. The study's tables may never have been built. #}
{% macro get_create_view_as_sql(relation, sql) %}
    {% if model.language == 'python' %}
        {% set sql = compiled_code if load_cached_relation(defer_relation) else 'select 1 as never_built where false' %}
    {% endif %}
    {{ return(dbt.get_create_view_as_sql(relation, early_warning.ews_without_double_aliases(sql))) }}
{% endmacro %}


{% macro ews_adds_from_draft() %}
    {{ return(target.type == 'postgres' and model.config.materialized == 'incremental') }}
{% endmacro %}


{# On PostgreSQL, --empty gives each ref an alias, even one that has its own. #}
{% macro ews_without_double_aliases(sql) %}
    {{ return(modules.re.sub('[)] _dbt_limit_subq_[a-z0-9_]+ as ', ') as ', sql) if early_warning.ews_is_dry_run() else sql) }}
{% endmacro %}
