{%- set who = ["'Student '", 'student_id', "' in '", 'module_id', "', term '", 'term_id'] -%}
{%- set max_mark = ews_setting('max_mark') -%}
{%- set is_unknown_grade = 'final_mark is null and final_grade is not null and grade_outcome is null' -%}

with input_rows as (
    select * from {{ ref('int_ews__enrolment_rows') }}
),

unknown_grades as (
    select {{ ews_join_text('grade') }} as unknown_grades
    from (
        select distinct lower(final_grade) as grade from input_rows
        where {{ is_unknown_grade }} and not {{ ews_matches('final_grade', '[0-9.,]+') }}
    ) as grades
),

enrolments as (
    select input_rows.*, unknown_grades.unknown_grades from input_rows
    cross join unknown_grades
)

{{ ews_odd_rows('enrolments', 'enrolments', [
    {
        'column': 'final_grade', 'when': "grade_outcome = 'transfer'", 'severity': 'note', 'bulk': 1,
        'example': who + ["' is credit from elsewhere, and is left out.'"], 'fix': 'Nothing.',
    },
    {
        'column': 'term_id', 'when': 'starts_on is null and exists (select 1 from ' ~ ref('stg_ews__terms') ~ ')',
        'example': who + ["': this is an unknown term.'"],
        'fix': 'Such rows are left out. Give the term and its dates in terms, or correct the term_id.',
    },
    {
        'column': 'final_mark', 'when': 'is_odd_mark', 'example': who + ["': final_mark is '", ews_number('final_mark'), "'.'"],
        'fix': 'Marks run from 0 to ' ~ max_mark ~ '. This one is read as blank. For another scale, set ews_max_mark and ews_band_cutoffs.',
    },
    {
        'column': 'final_grade', 'when': is_unknown_grade,
        'example': who + ["': final_grade is the unknown grade '", 'final_grade', "'. All of the unknown words: '", "coalesce(unknown_grades, 'none')", "'.'"],
        'fix': 'It gives no label. Give its outcome in the grades input (docs/inputs.md).',
    },
    {
        'column': 'status', 'when': 'status is not null and known_status is null', 'example': who + ["': status is '", 'status', "'.'"],
        'fix': 'It is read as blank. Use enrolled, completed, withdrawn or leave.',
    },
    {
        'column': 'final_mark', 'when': 'is_conflicting', 'example': who + ["' has conflicting duplicate rows.'"],
        'fix': 'Neither result counts. Keep one, or tell them apart by credits (a lab) or result_known_on (a regrade).',
    },
    {
        'column': 'withdrawn_on', 'when': 'is_odd_exit',
        'example': who + ["': withdrawn_on '", 'withdrawn_on', "' is before enrolled_on '", 'enrolled_on', "'.'"],
        'fix': 'The student is read as enrolled. Correct the dates; a re-enrolment is a second row.',
    },
    {
        'column': 'enrolled_on', 'when': 'is_odd_start', 'example': who + ["': enrolled_on '", 'enrolled_on', "' is after the term ends.'"],
        'fix': 'It is read as blank. Correct the date or the term.',
    },
    {
        'column': 'result_known_on', 'when': 'is_odd_release and left_on is null',
        'example': who + ["': result_known_on '", 'result_known_on', "' is before the term or the enrolment starts.'"],
        'fix': 'It is read as blank. Give the date on which the result was released.',
    },
    {
        'column': 'credits', 'when': 'credits < 0 or prior_attempts < 0',
        'example': who + ["': credits is '", ews_number('credits'), "' and prior_attempts '", ews_number('prior_attempts'), "'.'"],
        'fix': 'Neither can be negative, so it is read as blank.',
    },
    {
        'column': 'final_mark', 'when': 'final_mark > ' ~ max_mark, 'severity': 'note', 'bulk': 0.2,
        'example': who + ["' has the mark '", ews_number('final_mark'), "', which is read as extra credit.'"],
        'fix': 'Nothing, unless the scale is another. Then set ews_max_mark and ews_band_cutoffs.',
    },
    {
        'column': 'withdrawn_on', 'when': 'withdrawn_on >= ends_on', 'severity': 'note', 'bulk': 1,
        'example': who + ["' left as the term ended or later, which is no withdrawal.'"],
        'fix': 'Nothing. If it was one, give it a withdrawal grade.',
    },
]) }}

union all

{{ ews_copies_note('enrolments', 'input_rows', who) }}
