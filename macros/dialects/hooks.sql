{# Runs before each of our models, inside its transaction. #}
{% macro ews_before_model() -%}
    {{ return(adapter.dispatch('ews_before_model', 'early_warning')()) }}
{%- endmacro %}

{% macro default__ews_before_model() %}{% endmacro %}

{#
    PostgreSQL has no statistics for a CTE that is read twice, guesses one row, and joins whole
    tables in nested loops. Ruling those out inflates its costs, which would set off the JIT compiler.
    The server takes a transaction for abandoned while Python fits a model in it.
#}
{% macro postgres__ews_before_model() -%}
    set local enable_nestloop = off; set local jit = off; set local idle_in_transaction_session_timeout = 0
{%- endmacro %}

{#
    Spark stages an insert's files in a folder named by this number, and commits all that it finds
    there. Under one number, a killed build's files would join the history as duplicates.
#}
{% macro spark__ews_before_model() -%}
    {%- if model.config.materialized == 'incremental' -%}
        set mapreduce.job.application.attempt.id = {{ (run_started_at.timestamp() | int) % 1000000000 }}
    {%- endif -%}
{%- endmacro %}


{# Runs after each of our models, so that the next is planned from what this one holds. #}
{% macro ews_after_model() -%}
    {{ return(adapter.dispatch('ews_after_model', 'early_warning')()) }}
{%- endmacro %}

{% macro default__ews_after_model() %}{% endmacro %}

{% macro postgres__ews_after_model() -%}
    {{ early_warning.ews_revoke_internal_grants() }}
    {%- if early_warning.ews_adds_from_draft() %}
    drop table if exists {{ early_warning.ews_draft(this) }};
    {%- endif %}
    analyze {{ this }}
{%- endmacro %}
