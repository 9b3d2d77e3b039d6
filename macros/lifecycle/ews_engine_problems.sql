{# Anywhere else, a build would stop half way, at a Python model or at SQL that the engine lacks. #}
{% macro ews_engine_problems() %}
    {% if target.type not in ['duckdb', 'postgres', 'spark'] %}
        {{ return([
            'The target ' ~ target.name ~ ' has type ' ~ target.type ~ ', and early-warning runs only on duckdb, postgres and spark.'
            ~ ' Use another target, or leave it out with --exclude package:early_warning+.'
        ]) }}
    {# ml/dbt_early_warning.py adds this. #}
    {% elif adapter.ews_lock is undefined %}
        {{ return(['The Python package early-warning is not installed beside dbt. Install this revision of it with pip (docs/start-with-dbt.md).']) }}
    {% endif %}
    {{ return(adapter.dispatch('ews_engine_problems', 'early_warning')()) }}
{% endmacro %}

{% macro default__ews_engine_problems() %}
    {{ return([
        'The target ' ~ target.name ~ " is a remote DuckDB, which cannot run early-warning's Python models. Give it a path instead."
    ] if adapter.config.credentials.remote else []) }}
{% endmacro %}

{% macro postgres__ews_engine_problems() %}
    {{ return(early_warning.ews_version_problems('PostgreSQL', 'show server_version', 14)) }}
{% endmacro %}

{% macro spark__ews_engine_problems() %}
    {% set method = adapter.config.credentials.method.value %}
    {{ return(early_warning.ews_version_problems('Spark', 'select version()', 4) if method == 'session' else [
        'The target ' ~ target.name ~ ' has method ' ~ method ~ ", which cannot run early-warning's Python models."
        ~ ' Use method session, with spark.master or spark.remote for your cluster (docs/engines.md).'
    ]) }}
{% endmacro %}


{% macro ews_version_problems(engine, query, oldest) %}
    {% set version = modules.re.match('[0-9]+', run_query(query)[0][0])[0] | int %}
    {{ return(['This is ' ~ engine ~ ' ' ~ version ~ ', and early-warning needs ' ~ oldest ~ ' or later.'] if version < oldest else []) }}
{% endmacro %}
