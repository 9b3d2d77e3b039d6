{#
    Stops the calling model, and so everything after it, while the inputs have errors. A dbt test
    would do that only under `dbt build`.
#}
{% macro ews_stop_on_input_errors(problems) %}
    {% if ews_is_building() %}
        {% set errors = run_query(
            'select input_name, rows_affected, example, fix from ' ~ problems ~ " where severity = 'error' order by 1, 3"
        ) %}
        {% if errors.rows %}
            {% set lines = ['The inputs have errors, so the published predictions were left as they were.'] %}
            {% for error in errors.rows %}
                {% set extent = ' (' ~ error[1] ~ ' rows)' if error[1] > 1 else '' %}
                {% do lines.append('- ' ~ error[0] ~ ': ' ~ error[2] ~ extent ~ ' ' ~ error[3]) %}
            {% endfor %}
            {% do exceptions.raise_compiler_error(lines | join('\n')) %}
        {% endif %}
    {% endif %}
{% endmacro %}
