{%- set who = ["'Student '", 'student_id', "' in '", 'module_id', "', term '", 'term_id'] -%}
{%- set max_mark = ews_setting('max_mark') -%}

with terms as (
    select * from {{ ref('stg_ews__terms') }}
),

grades as (
    select * from {{ ref('stg_ews__grades') }}
),

records as (
    select * from {{ ref('stg_ews__enrolments') }}
),

input_rows as (
    {{ ews_input('enrolments') }}
),

enrolments as (
    select
        input_rows.*,
        terms.starts_on,
        terms.ends_on,
        grades.outcome
    from input_rows
    left join terms on input_rows.term_id = terms.term_id
    left join grades on lower(input_rows.final_grade) = grades.grade
    where input_rows.read_problem is null
)

{{ ews_union([
    ews_problem(
        'terms', 'term_id', ews_repeated('terms', 'term_id'), ["'Term '", 'term_id', "' has duplicate rows.'"],
        'Keep one row for each term.'),
    ews_problem(
        'terms', 'ends_on', 'terms', ["'Term '", 'term_id', "' has starts_on '", 'starts_on', "' and ends_on '", 'ends_on', "'.'"],
        'A term ends after it starts, and within 730 days.',
        where=ews_days_between('starts_on', 'ends_on') ~ ' not between 1 and 730'),
    ews_problem(
        'grades', 'grade', ews_repeated('grades', 'grade'), ["'Grade '", 'grade', "' has duplicate rows.'"],
        'Keep one row for each grade.'),
    ews_problem(
        'grades', 'outcome', 'grades', ["'Grade '", 'grade', "' has the outcome '", 'outcome', "'.'"],
        'Use high, middle, at_risk, withdrawn or none.',
        where="outcome not in ('high', 'middle', 'at_risk', 'withdrawn', 'none')"),
    ews_problem(
        'grades', 'mark', 'grades', ["'Grade '", 'grade', "' has a mark out of range.'"],
        'Marks run from 0 to ' ~ max_mark ~ '.', where='mark not between 0 and 100'),
    ews_problem(
        'enrolments', 'term_id', 'enrolments', who + ["': this is an unknown term.'"],
        'Add it to terms, or correct the term_id.',
        where='term_id not in (select term_id from terms) and exists (select 1 from terms)'),
    ews_problem(
        'enrolments', 'final_mark', 'enrolments', who + ["': final_mark is '", 'final_mark', "'.'"],
        'Marks run from 0 to ' ~ max_mark ~ '. For another scale, set ews_max_mark and ews_band_cutoffs.',
        where='final_mark not between 0 and ' ~ max_mark),
    ews_problem(
        'enrolments', 'final_grade', 'enrolments', who + ["': final_grade is the unknown grade '", 'final_grade', "'.'"],
        'Give its outcome in the grades input (docs/inputs.md).',
        where='final_mark is null and final_grade is not null and outcome is null',
        each='case when not ' ~ ews_matches('final_grade', '[0-9.,]+') ~ ' then lower(final_grade) end'),
    ews_problem(
        'enrolments', 'credits', 'enrolments', who + ["': credits is '", 'credits', "' and prior_attempts '", 'prior_attempts', "'.'"],
        'Neither can be negative.', where='credits < 0 or prior_attempts < 0'),
    ews_problem(
        'enrolments', 'withdrawn_on', 'enrolments', who + ["': withdrawn_on '", 'withdrawn_on', "' is before enrolled_on '", 'enrolled_on', "'.'"],
        'Correct the dates. A re-enrolment is a second row.', where='withdrawn_on < enrolled_on'),
    ews_problem(
        'enrolments', 'enrolled_on', 'enrolments', who + ["': enrolled_on '", 'enrolled_on', "' is after the term ends.'"],
        'Correct the date or the term.', where='enrolled_on > ends_on'),
    ews_problem(
        'enrolments', 'result_known_on', 'enrolments', who + ["': result_known_on '", 'result_known_on', "' is before the term or the enrolment starts.'"],
        'Give the date on which the result was released.',
        where='(result_known_on < starts_on or result_known_on < enrolled_on) and withdrawn_on is null'),
    ews_problem(
        'enrolments', 'student_id', ews_repeated('records', 'student_id, module_id, term_id, known_on, result_known_on'),
        who + ["' has conflicting duplicate rows.'"],
        'Keep one, or tell them apart by enrolled_on (a re-enrolment) or result_known_on (a regrade).'),
    ews_problem(
        'enrolments', 'student_id', ews_repeated('enrolments', (ews_input_layout().enrolments.required | list + ews_input_layout().enrolments.optional | list) | join(', ')),
        who + ["' has identical duplicate rows, which count once.'"],
        'Nothing, if these are sections of one module.', severity='warning', count='sum(copies - 1)'),
    ews_problem(
        'enrolments', 'withdrawn_on', 'enrolments', who + ["' withdrew after the term ended, so the result stands.'"],
        'If it was a withdrawal from the module, remove the result.', severity='note',
        where='withdrawn_on > ends_on and (final_mark is not null or final_grade is not null)'),
]) }}
