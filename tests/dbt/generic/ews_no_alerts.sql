{# Fails for each alert on a topic, and logs the messages, since dbt itself reports only a count. #}
{% test ews_no_alerts(model, topic) %}
    {%- set alerts = 'select message from ' ~ model ~ " where topic = '" ~ topic ~ "'" -%}
    {%- if execute and flags.WHICH in ['build', 'test', 'retry'] -%}
        {%- set messages = run_query(alerts ~ ' order by message').columns[0].values() -%}
        {%- for message in messages[:20] -%}
            {%- do log(message, info=true) -%}
        {%- endfor -%}
        {%- if messages | length > 20 -%}
            {%- do log('There are ' ~ (messages | length - 20) ~ ' more in ' ~ model ~ '.', info=true) -%}
        {%- endif -%}
    {%- endif %}
    -- A failing test skips whatever descends from all of its parents. With the last model among
    -- them, that is nothing: the approved version still scores, and the exports are still written.
    -- depends_on: {{ ref('early_warning', 'int_ews__summary') }}
    {{ alerts }}
{% endtest %}
