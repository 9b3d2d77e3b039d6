{# Whether dbt is writing tables, as opposed to parsing, compiling or documenting. #}
{% macro ews_is_building() %}
    {{ return(execute and flags.WHICH in ['run', 'build', 'retry']) }}
{% endmacro %}
