{# Ends a build by saying what was published, and where. #}
{% macro ews_after_build(results) %}
    {% set built = results | selectattr('status', 'equalto', 'success') | map(attribute='node.unique_id') | list %}
    {% set skipped = results | selectattr('message', 'equalto', 'NO-OP') | map(attribute='node.name') | list %}
    {% if early_warning.ews_is_building() and 'model.early_warning.int_ews__summary' in built and 'int_ews__exports' not in skipped %}
        {% for row in run_query('select line from ' ~ early_warning.ews_stored('int_ews__summary') ~ ' order by place, line') %}
            {% do log(row[0], info=true) %}
        {% endfor %}
    {% endif %}
    {% if execute and adapter.ews_unlock is defined %}{% do adapter.ews_unlock() %}{% endif %}
{% endmacro %}
