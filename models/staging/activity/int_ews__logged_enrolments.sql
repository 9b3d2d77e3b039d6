{%- set is_past = 'last_active_on < ' ~ ews_as_of() ~ ' and period_ends_before is not null' -%}
{%- set of_known_kind = 'login_events + resource_events + forum_events + quiz_events' -%}
{%- set amounts = {
    'log_rows': 'log_rows',
    'invalid_rows': 'invalid_rows',
    'seconds_spent': 'seconds_spent',
    'recognised_events': 'login_events + resource_events',
    'rows_outside_term': 'case when period_ends_before is null then log_rows - invalid_rows else 0 end',
} -%}

-- Days, unlike rows, stay the same when the log is summed or split into other files.
with periods as (
    select
        student_id,
        module_id,
        term_id,
        {%- for name, amount in amounts.items() %}
            sum(case when read_problem is null then {{ amount }} end) as {{ name }},
        {%- endfor %}
        sum({{ ews_row_hash([
            'student_id', 'module_id', 'period_ends_before', 'events', 'login_events', 'resource_events',
            'forum_events', 'quiz_events', 'seconds_spent', 'active_weekdays', 'last_active_on',
        ]) }}) as checksum,
        {{ ews_bit_count('bit_or(case when ' ~ is_past ~ ' then active_weekdays end)') }} as active_days,
        max(case when {{ is_past }} then last_active_on end) as last_active_on,
        max(case when {{ is_past }} and {{ of_known_kind }} > 0 then 1 else 0 end) as has_kind,
        max(case when {{ is_past }} and seconds_spent is not null then 1 else 0 end) as has_seconds
    from {{ ref('int_ews__matched_activity') }}
    group by student_id, module_id, term_id, period_ends_before
)

select
    student_id,
    module_id,
    term_id,
    {%- for name in amounts %}
        sum({{ name }}) as {{ name }},
    {%- endfor %}
    sum(checksum) as checksum,
    sum(active_days) as active_days,
    sum(active_days * has_kind) as days_with_kind,
    sum(active_days * has_seconds) as days_with_seconds,
    min(last_active_on) as first_active_on,
    max(last_active_on) as last_active_on
from periods
group by student_id, module_id, term_id
