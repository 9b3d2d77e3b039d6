{%- set which = ["'Assessment '", 'assessment_id'] -%}

with input_rows as (
    {{ ews_matched_input('assessments') }}
),

sections as (
    select distinct module_id, term_id, lower(section_id) as section_id from {{ ref('stg_ews__enrolments') }}
),

taught as (
    select distinct module_id, term_id from sections
),

attempts as (
    {{ ews_words('counted_attempt') }}
),

assessments as (
    select
        input_rows.*,
        terms.starts_on,
        staged.kind as staged_kind,
        staged.assessment_id is null as is_left_out,
        staged.due_on is null and input_rows.due_on is not null as is_stale,
        input_rows.counted_attempt is not null and attempts.word is null as is_odd_attempt,
        input_rows.section_id is not null and sections.section_id is null and taught.module_id is not null
        and {{ not ews_is_from_platform('assessments') }} as is_for_nobody
    from input_rows
    left join {{ ref('stg_ews__terms') }} as terms on input_rows.term_id = terms.term_id
    left join {{ ref('stg_ews__assessments') }} as staged on input_rows.assessment_id = staged.assessment_id
    left join attempts on {{ ews_word('input_rows.counted_attempt') }} = attempts.word
    left join taught on input_rows.module_id = taught.module_id and input_rows.term_id = taught.term_id
    left join sections
        on
            input_rows.module_id = sections.module_id
            and input_rows.term_id = sections.term_id
            and lower(input_rows.section_id) = sections.section_id
)

{{ ews_odd_rows('assessments', 'assessments', [
    {
        'column': 'term_id', 'when': 'starts_on is null', 'bulk': 1,
        'example': which + ["' is in the unknown term '", 'term_id', "', and is left out.'"],
        'fix': 'Nothing, for a sandbox. Otherwise add the term to terms, or correct the term_id.',
    },
    {
        'column': 'assessment_id', 'when': 'is_left_out', 'example': which + ["' has duplicate rows that differ.'"],
        'fix': 'It is left out. Give each assessment of each term and section its own id.',
    },
    {
        'column': 'max_score', 'when': 'max_score < 0 or weight < 0',
        'example': which + ["' has max_score '", ews_number('max_score'), "' and weight '", ews_number('weight'), "'.'"],
        'fix': 'Neither can be negative, so it is read as unknown.',
    },
    {
        'column': 'counted_attempt', 'when': 'is_odd_attempt', 'example': which + ["' counts the attempt '", 'counted_attempt', "'.'"],
        'fix': 'The latest is taken instead. Use latest, best or first.', 'bulk': 0.5,
    },
    {
        'column': 'due_on', 'when': 'is_stale and starts_on < ' ~ ews_as_of(), 'bulk': 0.5,
        'example': which + ["' is due on '", 'due_on', "', far outside its term, so is never late or missed.'"],
        'fix': 'The date may be left over from an earlier copy of the course. Correct it.',
    },
    {
        'column': 'section_id', 'when': 'is_for_nobody and starts_on < ' ~ ews_as_of(), 'bulk': 1,
        'example': which + ["' is for the section '", 'section_id', "', which nobody is in, so only those with a deadline of their own owe it.'"],
        'fix': 'Give the same section_id in enrolments.',
    },
    {
        'column': 'kind', 'when': "staged_kind = 'assignment' and coalesce(lower(kind), '') <> 'assignment'", 'severity': 'note', 'bulk': 1,
        'example': which + ["' has the kind '", 'kind', "', which is read as an assignment.'"],
        'fix': 'Nothing, unless it is a quiz or an exam.',
    },
]) }}

union all

{{ ews_copies_note('assessments', 'input_rows', which) }}
