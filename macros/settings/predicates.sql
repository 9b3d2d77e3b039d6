{% macro ews_is_within(value, lowest, highest, whole=false) %}
    {{ return(value is number and value is not boolean and lowest <= value <= highest and (value is integer or not whole)) }}
{% endmacro %}


{# Whether a value is a list of different texts, all of them `allowed` if that is given. #}
{% macro ews_is_list_of(value, allowed=none) %}
    {% if value is not sequence or value is string or value is mapping or value | reject('string') | list %}
        {{ return(false) }}
    {% endif %}
    {{ return(value | unique | list | length == value | length and (allowed is none or not value | reject('in', allowed) | list)) }}
{% endmacro %}


{% macro ews_is_date(value) %}
    {% set parts = modules.re.fullmatch('([12][0-9]{3})-(0[1-9]|1[0-2])-([0-3][0-9])', value | string) %}
    {% if not parts %}
        {{ return(false) }}
    {% endif %}
    {% set month = modules.datetime.date(parts[1] | int, parts[2] | int, 1) %}
    {{ return((month + modules.datetime.timedelta(days=parts[3] | int - 1)).month == month.month) }}
{% endmacro %}


{% macro ews_are_checkpoints(value) %}
    {% if value is not mapping or not 1 <= value | length <= 60 or 'in_term' in value or not early_warning.ews_is_list_of(value | list) %}
        {{ return(false) }}
    {% endif %}
    {% for rule in value.values() %}
        {% if not (early_warning.ews_is_within(rule, 0, 730, whole=true) or modules.re.fullmatch('[0-9]{1,2}([.][0-9]+)?%', rule | string)) %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(value.values() | unique | list | length == value | length) }}
{% endmacro %}
