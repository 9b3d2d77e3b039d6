{# The reporting days, by name. Day 0 is always one of them, and comes first. #}
{% macro ews_checkpoints() %}
    {% set given = early_warning.ews_setting('checkpoints') %}
    {% set start = ['day_0' if 'start' in given else 'start'] %}
    {% set later = {} %}
    {% for name, rule in given.items() %}
        {% do start.append(name) if rule | string | replace('%', '') | float == 0 else later.update({name: rule}) %}
    {% endfor %}
    {{ return(dict({start[-1]: 0}, **later)) }}
{% endmacro %}
