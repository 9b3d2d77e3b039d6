{%- set log = ["'User '", 'student_id', "' in '", 'module_id', "', term '", 'term_id'] -%}

with enrolments as (
    select distinct student_id, module_id, term_id from {{ ref('int_ews__enrolment_rows') }}
),

logs as (
    select * from {{ ref('int_ews__logged_enrolments') }}
    where log_rows is not null
),

activity as (
    select
        logs.*,
        enrolments.student_id is not null as is_enrolled
    from logs
    left join enrolments
        on
            logs.student_id = enrolments.student_id
            and logs.module_id = enrolments.module_id
            and logs.term_id = enrolments.term_id
),

by_validity as (
    select student_id, module_id, term_id, invalid_rows as log_rows, true as is_invalid from logs
    where invalid_rows > 0

    union all

    select null as student_id, module_id, term_id, sum(log_rows - invalid_rows) as log_rows, false as is_invalid
    from logs
    group by module_id, term_id
)

{{ ews_union([
    ews_odd_rows('activity', 'by_validity', [{
        'column': 'occurred_at', 'when': 'is_invalid',
        'example': log + ["' has a blank occurred_at, or negative events or seconds_spent.'"],
        'fix': 'Such values are left out. Correct or remove the rows.',
    }], weight='log_rows', fewest=100),
    ews_problem(
        'activity', 'student_id', 'activity', log + ["' has no such enrolment, and is left out.'"],
        'Nothing, if these are staff or test accounts. Otherwise, check the terms, and match the ids with student_aliases.',
        severity='warning', where='not is_enrolled', count='sum(log_rows)'),
    ews_problem(
        'activity', 'occurred_at', 'activity', log + ["' has events after the term or over four weeks before it, which are left out.'"],
        'Nothing, unless the dates or the term are wrong.',
        severity='note', where='is_enrolled and rows_outside_term > 0', count='sum(rows_outside_term)'),
    ews_problem(
        'activity', 'kind', 'logs', ["'No event has a kind that is known as a login or a resource view.'"],
        'Use the kinds in docs/inputs.md to get features for each.', severity='note',
        where='not exists (select 1 from logs where recognised_events > 0)', count='sum(log_rows)'),
    ews_problem(
        'activity', 'seconds_spent', 'logs', ["'No event has seconds_spent.'"],
        'Add it, if you record it, to get time on the platform.', severity='note',
        where='not exists (select 1 from logs where seconds_spent is not null)', count='sum(log_rows)'),
]) }}
