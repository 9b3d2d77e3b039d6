{%- if ews_sums_changed_files_only() %}
    {{ config(
        materialized='incremental',
        on_schema_change='sync_all_columns',
        pre_hook='{{ ews_forget_changed_files() }}'
    ) }}
    -- depends_on: {{ ref('files_ews__unchanged_activity') }}
{%- endif %}
{%- set categories = ['login', 'resource', 'forum', 'quiz'] %}

with activity as (
    {{ ews_input('activity') }}
),

calendar as (
    select lower(term_id) as term_id, calendar_date, weekday_bit, period_ends_before
    from {{ ref('int_ews__activity_calendar') }}
),

kinds as (
    select * from {{ ref('ews_activity_kinds') }}
),

events as (
    select
        activity.student_id,
        activity.module_id,
        activity.term_id,
        activity.source_file,
        case when activity.seconds_spent >= 0 then activity.seconds_spent end as seconds_spent,
        activity.read_problem,
        activity.read_problem_column,
        activity.read_problem_fix,
        calendar.period_ends_before,
        calendar.weekday_bit,
        kinds.category,
        cast(activity.occurred_at as date) as occurred_on,
        greatest(coalesce(activity.events, 1), 0) as events,
        activity.occurred_at is null or activity.events < 0 or activity.seconds_spent < 0 as is_invalid
    from activity
    left join calendar
        on
            lower(activity.term_id) = calendar.term_id
            and cast(activity.occurred_at as date) = calendar.calendar_date
    left join kinds on lower(activity.kind) = kinds.kind
)

-- The only scan of the event log. Bad rows are summed too, so that the checks need no second one.
select
    student_id,
    module_id,
    term_id,
    period_ends_before,
    source_file,
    (select today.basis from {{ ref('int_ews__activity_basis') }} as today) as basis,
    count(*) as log_rows,
    sum(events) as events,
    {%- for category in categories %}
        sum(case when category = '{{ category }}' then events else 0 end) as {{ category }}_events,
    {%- endfor %}
    sum(seconds_spent) as seconds_spent,
    bit_or(case when events > 0 then weekday_bit else 0 end) as active_weekdays,
    max(case when events > 0 then occurred_on end) as last_active_on,
    {{ ews_count_if('is_invalid') }} as invalid_rows,
    min(read_problem) as read_problem,
    read_problem_column,
    read_problem_fix
from events
group by
    student_id, module_id, term_id, period_ends_before, source_file,
    read_problem_column, read_problem_fix
