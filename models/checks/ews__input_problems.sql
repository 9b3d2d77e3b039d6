{%- set stages = {
    'layout': 1, 'registry': 1, 'enrolment': 1, 'reading': 1, 'assessment': 1, 'submission': 1, 'activity': 1,
    'student': 1, 'signal': 1, 'advising': 1, 'feed': 2, 'evidence': 3,
} -%}
{%- do stages.update({'platform': 1} if ews_platform_inputs() else {}) -%}

with problems as (
    {%- for check, stage in stages.items() %}
        select
            *,
            {{ stage }} as stage
        from {{ ref('int_ews__' ~ check ~ '_problems') }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    input_name,
    column_name,
    rows_affected,
    example,
    severity,
    fix
from problems
-- An unreadable file looks like a lost feed, and a lost feed like too few terms. Saying so would mislead.
where stage <= (
    select coalesce(min(errors.stage), 3) from problems as errors
    where errors.severity = 'error'
)
