{# Whether dbt is writing tables, as opposed to parsing, compiling or documenting. #}
{% macro ews_is_building() %}
    {{ return(execute and flags.WHICH in ['run', 'build', 'retry']) }}
{% endmacro %}


{# Whether this is `--empty`, which tries every model on no rows. #}
{% macro ews_is_dry_run() %}
    {{ return(invocation_args_dict.get('empty', false)) }}
{% endmacro %}
