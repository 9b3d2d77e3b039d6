{# Fails on a failing recall gap, a refused column or unreadable rows, and logs each in words. #}
{% test ews_recall_gap(
    model, outcome, groups, flag=none, score=none, threshold=0.5, student=none,
    max_recall_gap=none, min_group_outcomes=none, positive=none, flag_positive=none
) %}
    {% if not groups %}
        {{ exceptions.raise_compiler_error('ews_recall_gap was given no groups. List the columns to audit.') }}
    {% endif %}

    {% set audit = early_warning.ews_audit(
        model, outcome, groups, flag, score, threshold, student,
        early_warning.ews_setting('max_recall_gap') if max_recall_gap is none else max_recall_gap,
        early_warning.ews_setting('min_group_outcomes') if min_group_outcomes is none else min_group_outcomes,
        positive, flag_positive
    ) %}

    {#- `dbt compile` may come before the model exists, and an ephemeral model never does. #}
    {% if execute and flags.WHICH in ['build', 'test', 'retry'] and '__dbt__cte__' not in model | string %}
        {% set findings %}
            select status, message from ({{ audit }}) as audit where status <> 'pass' order by status, message
        {% endset %}
        {% for status, message in run_query(findings) %}
            {% do log('ews_recall_gap (' ~ status ~ ') ' ~ message, info=true) %}
        {% endfor %}
    {% endif %}

    select * from ({{ audit }}) as audit
    where status in ('fail', 'refused', 'invalid')
{% endtest %}
