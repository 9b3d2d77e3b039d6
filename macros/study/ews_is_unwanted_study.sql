{#
    Whether the current model belongs to the study, and this run did not ask for that by name. A
    package cannot set its host's default selector, so the materialization has to ask.
#}
{% macro ews_is_unwanted_study() %}
    {% set selection = invocation_args_dict.get('select') or [] %}
    {% set is_wanted = invocation_args_dict.get('selector') == 'study' or 'ews_study' in selection | join(' ') or 'ews__study' in selection | join(' ') %}
    {{ return('ews_study' in model.tags and not is_wanted) }}
{% endmacro %}


{# Ends a materialization, leaving the last study's table as it is. #}
{% macro ews_leave_study() %}
    {% do store_raw_result('main', message='NO-OP', code='NO-OP', rows_affected=0) %}
    {{ return({'relations': []}) }}
{% endmacro %}
