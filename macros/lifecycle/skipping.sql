{# Whether a Python model is to leave its table as it is. #}
{% macro ews_is_skipped() %}
    {{ return(early_warning.ews_is_unwanted_study() or early_warning.ews_would_write_anothers_files()) }}
{% endmacro %}


{#
    Whether the current model belongs to the study, and this run did not ask for that by name. A
    package cannot set its host's default selector, so the materialization has to ask.
#}
{% macro ews_is_unwanted_study() %}
    {% set selection = invocation_args_dict.get('select') or [] %}
    {% set is_wanted = invocation_args_dict.get('selector') == 'study' or 'ews_study' in selection | join(' ') or 'ews__study' in selection | join(' ') %}
    {{ return('ews_study' in model.tags and not is_wanted) }}
{% endmacro %}


{# Under --defer, or in a clone, the settings can be production's, and they name its folder. #}
{% macro ews_would_write_anothers_files() %}
    {% if model.name != 'int_ews__exports' and 'ews_study' not in model.tags %}
        {{ return(false) }}
    {% endif %}
    {% set own, used = early_warning.ews_stored('int_ews__settings'), ref('int_ews__settings') %}
    {% set node = graph.nodes['model.early_warning.int_ews__settings'] %}
    {% if (used.database, used.schema) == (node.database, node.schema) and not (own and own.is_view) %}
        {{ return(false) }}
    {% endif %}
    {% do log(model.name ~ " wrote no files, because its settings are another schema's. To have them, select int_ews__settings too.", info=true) %}
    {{ return(true) }}
{% endmacro %}


{# Ends a materialization that has done nothing. #}
{% macro ews_skip() %}
    {% do store_raw_result('main', message='NO-OP', code='NO-OP', rows_affected=0) %}
    {{ return({'relations': []}) }}
{% endmacro %}
