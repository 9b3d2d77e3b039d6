{{ config(materialized='view') }}
{%- set ids = ['student_id', 'module_id', 'term_id'] %}

-- Ids are matched after the log is summed, so that a new student or alias reopens no file.
select
    {%- for column in ids %}
        {{ ews_matched_id('sums', column) }} as {{ column }},
    {%- endfor %}
    {%- for column in [
        'period_ends_before', 'log_rows', 'invalid_rows', 'events', 'login_events', 'resource_events', 'forum_events',
        'quiz_events', 'seconds_spent', 'active_weekdays', 'last_active_on',
    ] %}
        sums.{{ column }},
    {%- endfor %}
    sums.read_problem
from {{ ref('stg_ews__activity') }} as sums
{{ ews_join_ids('sums', ids) }}
where sums.student_id is not null and sums.module_id is not null and sums.term_id is not null
