{# `dbt retry` takes the name and flags of the command that it repeats, but lists no selection. #}
{% macro ews_is_retrying() %}
    {{ return(early_warning.ews_is_building() and not selected_resources) }}
{% endmacro %}


{# The hook that starts a retry cannot tell whether our models are in it, so each of them checks. #}
{% macro ews_before_retried_model() %}
    {%- if early_warning.ews_is_retrying() -%}
        {%- do early_warning.ews_refuse(early_warning.ews_build_problems() or early_warning.ews_changed_setting_problems()) -%}
    {%- endif -%}
{% endmacro %}


{# Half of a build on one day's evidence or settings, and half on another's, would be neither. #}
{% macro ews_changed_setting_problems() %}
    {% set stored = early_warning.ews_stored('int_ews__settings') %}
    {% if not stored or model.name == 'int_ews__settings' %}
        {{ return([]) }}
    {% endif %}
    {% set before = fromjson(run_query('select settings from ' ~ stored)[0][0]) %}
    {% set now = fromjson(run_query(render(graph.nodes['model.early_warning.int_ews__settings'].raw_code))[0][0]) %}
    {% set problems = [] %}
    {% for name in early_warning.ews_defaults() if before.get(name) != now[name] %}
        {% do problems.append(
            'This would finish a build in which ews_' ~ name ~ ' was ' ~ before.get(name) ~ ', and it is now ' ~ now[name] ~ '. Run dbt build instead.'
        ) %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}
