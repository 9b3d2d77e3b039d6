{%- set whose = ["'The signal '", 'signal_name', "' of student '", 'student_id'] -%}

with signals as (
    select * from {{ ref('stg_ews__signals') }}
),

enrolments as (
    select distinct student_id, module_id, term_id from {{ ref('int_ews__enrolment_rows') }}
),

{% set same_day = 'over (partition by student_id, lower(name), module_id, term_id, known_on)' -%}

given as (
    select
        *,
        name as signal_name,
        min(lower(value)) {{ same_day }} <> max(lower(value)) {{ same_day }} as is_conflicting
    from ({{ ews_matched_input('signals') }}) as matched
    where not is_unread
),

repeats as (
    select * from {{ ref('int_ews__repeated_attributes') }}
),

unmatched as (
    select * from signals
    where not exists (
        select 1 from enrolments
        where
            enrolments.student_id = signals.student_id
            and enrolments.module_id = coalesce(signals.module_id, enrolments.module_id)
            and enrolments.term_id = coalesce(signals.term_id, enrolments.term_id)
    )
),

words_among_numbers as (
    select * from signals
    where feature <> signal_name and signal_name in (select numbers.feature from signals as numbers)
),

feature_count as (
    select count(distinct feature) as features from signals
)

{{ ews_union([
    ews_problem(
        'signals', 'name', 'repeats', ["'The signal '", 'signal_name', "' repeats the audited attribute '", 'attribute', "'.'"],
        'Remove it from signals: an attribute is never a feature.', each='signal_name'),
    ews_odd_rows('signals', 'given', [{
        'column': 'known_on', 'when': 'is_conflicting', 'fix': 'None of them counts. Keep one value a day.',
        'example': ["'Student '", 'student_id', "' has duplicate values of '", 'signal_name', "' on '", 'known_on', "'.'"],
    }]),
    ews_copies_note('signals', 'given', whose),
    ews_problem(
        'signals', 'value', 'feature_count', ["'The signals make '", 'features', "' features: one for each number, and one for each value of a category.'"],
        'The limit is 200. Put rare values into groups, and write numbers plainly, as 87.5.', where='features > 200'),
    ews_problem(
        'signals', 'value', 'words_among_numbers', whose + ["' is '", 'signal_value', "', which is read as a category among numbers.'"],
        'If it is a number, write it plainly, as 1250 or 87.5.', severity='warning'),
    ews_problem(
        'signals', 'student_id', 'unmatched', whose + ["' matches no enrolment, and is left out.'"],
        'Nothing, if these are applicants who never enrolled. Otherwise, check the ids, modules and terms.', severity='warning'),
    ews_problem(
        'signals', 'value', 'given', whose + ["' is blank, and is left out.'"],
        'Nothing: any earlier value still counts.', severity='note', where='value is null'),
]) }}
