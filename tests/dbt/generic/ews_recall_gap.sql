{# Fails on a failing recall gap, and on whatever kept one from being judged. It logs each in words. #}
{% test ews_recall_gap(
    model, outcome, groups, flag=none, score=none, threshold=none, student=none,
    max_recall_gap=none, min_group_outcomes=none, positive=none, flag_positive=none
) %}
    {% if not groups %}
        {{ exceptions.raise_compiler_error('ews_recall_gap was given no groups. List the columns to audit.') }}
    {% endif %}

    {% set min_cell_size = early_warning.ews_setting('min_cell_size') %}
    {% set audit = early_warning.ews_audit(
        model, outcome, groups, flag, score, threshold, student,
        early_warning.ews_setting('max_recall_gap') if max_recall_gap is none else max_recall_gap,
        early_warning.ews_setting('min_group_outcomes') if min_group_outcomes is none else min_group_outcomes,
        positive, flag_positive, min_cell_size
    ) %}

    {#- `dbt compile` may come before the model exists, and an ephemeral model never does. #}
    {% if execute and flags.WHICH in ['build', 'test', 'retry'] and '__dbt__cte__' not in model | string %}
        {% set findings %}
            select
                status,
                case
                    when is_suppressed and group_value is not null
                        then concat(attribute, ' = ', group_value, ': figures suppressed.')
                    else message
                end as finding
            from ({{ early_warning.ews_suppressed_cells('(' ~ audit ~ ') as audit', min_cell_size=min_cell_size) }}) as cells
            where status <> 'pass'
            order by status, finding
        {% endset %}
        {% for status, message in run_query(findings) %}
            {% do log('ews_recall_gap (' ~ status ~ ') ' ~ message, info=true) %}
        {% endfor %}
    {% endif %}

    select * from ({{ audit }}) as audit
    where status in ('fail', 'unjudged', 'refused', 'invalid')
{% endtest %}
