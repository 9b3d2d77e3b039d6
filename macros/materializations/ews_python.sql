{#
    Runs one of this project's Python models and stores what it returns: an Arrow table, or a
    query over files. The model reads its refs only through `to_arrow_reader`. dbt-postgres and
    dbt-spark's session cannot run Python, so there ml/dbt_early_warning.py does.
#}
{% materialization ews_python, default, supported_languages=['python'] %}
    {%- if early_warning.ews_is_skipped() %}{{ return(early_warning.ews_skip()) }}{% endif %}
    {%- set relation = this.incorporate(type='table') -%}
    {%- set draft = early_warning.ews_new_draft(relation) -%}
    {{ run_hooks(pre_hooks) }}

    {% call statement('main', language='python') -%}
{{ early_warning.ews_python_code() }}

DRAFT = {{ early_warning.ews_python_draft(draft) }}
    {%- endcall %}
    {% do early_warning.ews_replace_table(relation, draft) %}

    {{ run_hooks(post_hooks) }}
    {% do early_warning.ews_grant(relation) %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{% materialization ews_python, adapter='duckdb', supported_languages=['python'] %}
    {%- if early_warning.ews_is_skipped() %}{{ return(early_warning.ews_skip()) }}{% endif %}
    {%- set existing = load_cached_relation(this) -%}
    {%- set is_view = config.get('meta', {}).get('read_in_place', false) -%}
    {%- set relation = this.incorporate(type='view' if is_view else 'table') -%}
    {% do early_warning.ews_before_retried_model() %}

    {% if existing is not none and existing.type != relation.type %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}

    {% call statement('main', language='python') -%}
{{ early_warning.ews_python_code() }}

def materialize(result, connection):
    from early_warning.warehouse.duckdb import close_to_others, store

    close_to_others(connection)
    store(connection, result, name={{ relation.render() | tojson }}, as_view={{ is_view }})
    {%- endcall %}

    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{% macro ews_python_code() -%}
{{ compiled_code }}
{%- if early_warning.ews_is_dry_run() %}

from early_warning.warehouse import without_rows

model = without_rows(model)
{%- endif %}
{%- endmacro %}
