{%- set attempt = ["'Student '", 'student_id', "', assessment '", 'assessment_id'] -%}

with enrolments as (
    select distinct student_id, module_id, term_id from {{ ref('int_ews__enrolment_rows') }}
),

submissions as (
    select
        input_rows.*,
        enrolments.student_id is not null as is_enrolled
    from {{ ref('int_ews__submission_rows') }} as input_rows
    left join enrolments
        on
            input_rows.student_id = enrolments.student_id
            and input_rows.module_id = enrolments.module_id
            and input_rows.term_id = enrolments.term_id
    where not input_rows.is_ragged
)

{{ ews_odd_rows('submissions', 'submissions', [
    {
        'column': 'assessment_id', 'when': 'module_id is null', 'example': attempt + ["': this is an unknown assessment.'"],
        'fix': 'Such rows are left out. Add it to assessments, or correct the id.',
    },
    {
        'column': 'student_id', 'when': 'not is_enrolled', 'bulk': 1,
        'example': attempt + ["' has no enrolment in that module, and is left out.'"],
        'fix': 'Nothing, if these are staff or test accounts. Otherwise, match the ids with student_aliases.',
    },
    {
        'column': 'score', 'when': 'is_odd_score and score <> -1', 'example': attempt + ["': score is '", ews_number('score'), "' out of '", ews_number('max_score'), "'.'"],
        'fix': 'It is read as not marked. Scores run from 0 to max_score, and extra credit to half as much again.',
    },
    {
        'column': 'score', 'when': 'score_code is not null and known_code is null', 'example': attempt + ["': score is '", 'score_code', "'.'"],
        'fix': 'It is read as not marked. Write a number, or a code from docs/inputs.md.', 'bulk': 0.2,
    },
    {
        'column': 'status', 'when': 'status is not null and known_status is null', 'example': attempt + ["': status is '", 'status', "'.'"],
        'fix': 'Such work is never counted as missed. Use submitted, missing or excused.',
    },
    {
        'column': 'submitted_at', 'when': 'is_conflicting', 'example': attempt + ["' has duplicate rows submitted at '", 'submitted_at', "' with different scores.'"],
        'fix': 'Neither score counts. Tell them apart by submitted_at (another attempt) or marked_at (a regrade).',
    },
    {
        'column': 'marked_at', 'when': 'is_odd_marking', 'example': attempt + ["': marked_at '", 'marked_at', "' is before the term.'"],
        'fix': 'It is read as blank. Correct the date.',
    },
    {
        'column': 'seconds_spent', 'when': 'seconds_spent < 0', 'example': attempt + ["': seconds_spent is '", ews_number('seconds_spent'), "'.'"],
        'fix': 'It cannot be negative, so it is read as blank.',
    },
    {
        'column': 'due_on', 'when': 'is_stale', 'bulk': 1,
        'example': attempt + ["' has a deadline of its own, '", 'due_on', "', that is far outside the term.'"],
        'fix': "The assessment's own is taken instead. Correct the date.",
    },
    {
        'column': 'submitted_at', 'when': "state = 'submitted' and coalesce(cast(submitted_at as date), marked_on, own_due_on, class_due_on) is null",
        'example': attempt + ["' has no date of any kind, and is left out.'"], 'bulk': 0.9,
        'fix': 'Give submitted_at or marked_at, or a due_on for the assessment.',
    },
    {
        'column': 'score', 'when': 'score > max_score', 'severity': 'note', 'bulk': 0.2,
        'example': attempt + ["' scored '", ews_number('score'), "' out of '", ews_number('max_score'), "', which is read as extra credit.'"],
        'fix': 'Nothing, unless max_score is wrong.',
    },
    {
        'column': 'score', 'when': "state = 'missing' and score = 0 and status is null", 'severity': 'note', 'bulk': 1,
        'example': attempt + ["' has a zero and no hand-in, which is read as missed work.'"],
        'fix': 'Nothing. If it was handed in on paper, give it the status submitted.',
    },
]) }}

union all

{{ ews_copies_note('submissions', 'submissions', attempt) }}
