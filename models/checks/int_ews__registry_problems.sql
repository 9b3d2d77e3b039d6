with input_terms as (
    {{ ews_input('terms') }}
),

terms as (
    select term_id, lower(term_id) as lower_case from {{ ref('stg_ews__terms') }}
),

grades as (
    select * from {{ ref('stg_ews__grades') }}
),

undated_terms as (
    select
        input_terms.term_id,
        input_terms.starts_on,
        input_terms.ends_on,
        count(enrolments.term_id) as enrolments
    from input_terms
    left join {{ ref('int_ews__enrolment_rows') }} as enrolments
        on
            lower(input_terms.term_id) = lower(enrolments.term_id)
            and coalesce(enrolments.grade_outcome, '') <> 'transfer'
    where input_terms.term_id is not null and input_terms.term_id not in (select terms.term_id from terms)
    group by input_terms.term_id, input_terms.starts_on, input_terms.ends_on
)

{%- set dates = ["'Term '", 'term_id', "' has starts_on '", 'starts_on', "' and ends_on '", 'ends_on'] %}

{{ ews_union([
    ews_problem(
        'terms', 'term_id', ews_repeated('terms', 'lower_case'), ["'Term '", 'lower_case', "' has duplicate rows that differ.'"],
        'Keep one row for each term.'),
    ews_problem(
        'terms', 'ends_on', 'undated_terms', dates + ["'.'"], 'A term ends after it starts, and within 730 days.',
        where='enrolments >= 10 or not exists (select 1 from terms)'),
    ews_problem(
        'terms', 'ends_on', 'undated_terms', dates + ["', and is left out.'"], 'Nothing, if it is not taught.',
        severity='note', where='enrolments < 10 and exists (select 1 from terms)'),
    ews_problem(
        'grades', 'grade', ews_repeated('grades', 'grade'), ["'Grade '", 'grade', "' has duplicate rows that differ.'"],
        'Keep one row for each grade.'),
    ews_problem(
        'grades', 'outcome', 'grades', ["'Grade '", 'grade', "' has the outcome '", 'outcome', "'.'"],
        'Use high, middle, at_risk, withdrawn, none or transfer.',
        where="coalesce(outcome, '') not in ('high', 'middle', 'at_risk', 'withdrawn', 'none', 'transfer')"),
    ews_problem(
        'grades', 'mark', 'grades', ["'Grade '", 'grade', "' has a mark out of range.'"],
        'Marks run from 0 to ' ~ ews_setting('max_mark') ~ '.', where='mark not between 0 and 120'),
]) }}
