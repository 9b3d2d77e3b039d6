{%- set attempt = ["'Student '", 'student_id', "', assessment '", 'assessment_id'] -%}
{%- set log = ["'User '", 'student_id', "' in '", 'module_id', "', term '", 'term_id'] -%}

with terms as (
    select * from {{ ref('stg_ews__terms') }}
),

enrolments as (
    select distinct student_id, module_id, term_id from ({{ ews_input('enrolments') }}) as input_rows
),

assessments as (
    select * from {{ ref('stg_ews__assessments') }}
),

submissions as (
    select
        input_rows.*,
        assessments.max_score,
        enrolments.student_id is not null as is_enrolled
    from ({{ ews_input('submissions') }}) as input_rows
    left join assessments on input_rows.assessment_id = assessments.assessment_id
    left join enrolments
        on
            input_rows.student_id = enrolments.student_id
            and assessments.module_id = enrolments.module_id
            and assessments.term_id = enrolments.term_id
    where input_rows.read_problem is null
),

logs as (
    select
        student_id,
        module_id,
        term_id,
        sum(log_rows) as log_rows,
        sum(invalid_rows) as invalid_rows,
        sum(seconds_spent) as seconds_spent,
        sum(login_events + resource_events) as recognised_events,
        sum(case when period_ends_before is null then log_rows else 0 end) as rows_outside_term
    from {{ ref('stg_ews__activity') }}
    where read_problem is null
    group by student_id, module_id, term_id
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
)

{{ ews_union([
    ews_problem(
        'assessments', 'assessment_id', ews_repeated('assessments', 'assessment_id'),
        ["'Assessment '", 'assessment_id', "' has duplicate rows.'"], 'Give each assessment of each term its own id.'),
    ews_problem(
        'assessments', 'term_id', 'assessments', ["'Assessment '", 'assessment_id', "' is in the unknown term '", 'term_id', "'.'"],
        'Add it to terms, or correct the term_id.', where='term_id not in (select term_id from terms)'),
    ews_problem(
        'assessments', 'kind', 'assessments', ["'Assessment '", 'assessment_id', "' has the kind '", 'kind', "'.'"],
        'Use quiz, assignment or exam.', where="kind not in ('quiz', 'assignment', 'exam')"),
    ews_problem(
        'assessments', 'max_score', 'assessments', ["'Assessment '", 'assessment_id', "' has max_score '", 'max_score', "' and weight '", 'weight', "'.'"],
        'max_score is above 0, and weight is 0 or more.', where='max_score <= 0 or weight < 0'),
    ews_problem(
        'submissions', 'assessment_id', 'submissions', attempt + ["': this is an unknown assessment.'"],
        'Add it to assessments, or correct the id.', where='assessment_id is not null and max_score is null'),
    ews_problem(
        'submissions', 'score', 'submissions', attempt + ["': score is '", 'score', "' out of '", 'max_score', "'.'"],
        'Scores run from 0 to the max_score of the assessment.', where='score < 0 or score > max_score'),
    ews_problem(
        'submissions', 'seconds_spent', 'submissions', attempt + ["': seconds_spent is '", 'seconds_spent', "'.'"],
        'It cannot be negative.', where='seconds_spent < 0'),
    ews_problem(
        'submissions', 'marked_at', 'submissions', attempt + ["': marked_at '", 'marked_at', "' is before submitted_at '", 'submitted_at', "'.'"],
        'Correct the dates.', where='cast(marked_at as date) < cast(submitted_at as date)'),
    ews_problem(
        'submissions', 'submitted_at', ews_repeated('submissions', 'assessment_id, student_id, submitted_at, marked_at'),
        attempt + ["' has duplicate rows submitted at '", 'submitted_at', "'.'"],
        'Keep one, or tell them apart by submitted_at (another attempt) or marked_at (a regrade).'),
    ews_problem(
        'submissions', 'student_id', 'submissions', attempt + ["' has no enrolment in that module, and is left out.'"],
        'Nothing, if these are staff or test accounts. Otherwise, check that the ids match.',
        severity='warning', where='max_score is not null and not is_enrolled'),
    ews_problem(
        'activity', 'occurred_at', 'activity', log + ["' has a blank occurred_at, or negative events or seconds_spent.'"],
        'Correct or remove the rows.', where='invalid_rows > 0', count='sum(invalid_rows)'),
    ews_problem(
        'activity', 'student_id', 'activity', log + ["' has no such enrolment, and is left out.'"],
        'Nothing, if these are staff or test accounts. Otherwise, check that the ids and terms match.',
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
