{# Fails for each key that is repeated or incomplete. #}
{% test ews_grain(model, columns) %}
    select {{ columns | join(', ') }}
    from {{ model }}
    group by {{ columns | join(', ') }}
    having count(*) > 1 {%- for column in columns %} or {{ column }} is null{% endfor %}
{% endtest %}


{# The same for an internal model. These guard the code and not the data, so only a self-test runs them. #}
{% test ews_internal_grain(model, columns) %}
    {{ config(enabled=var('ews_self_test', false)) }}
    {{ early_warning.test_ews_grain(model, columns) }}
{% endtest %}
