{#- Records that are valid, but that the institution may not mean as they are read. -#}
{%- set who = ["'Student '", 'student_id', "' in '", 'module_id', "', term '", 'term_id'] -%}
{%- set at_risk_under = ews_setting('band_cutoffs')[0] -%}

with records as (
    select * from {{ ref('stg_ews__enrolments') }}
),

grades as (
    select * from {{ ref('stg_ews__grades') }}
),

terms as (
    select * from {{ ref('stg_ews__terms') }}
),

checkpoints as (
    select * from {{ ref('int_ews__checkpoints') }}
),

graded as (
    select
        records.*,
        grades.outcome
    from records
    inner join grades on records.final_grade = grades.grade
)

{{ ews_union([
    ews_problem(
        'enrolments', 'final_grade', 'graded', who + ["': the mark '", ews_number('final_mark'), "' and the grade '", 'final_grade', "' disagree about risk, and the mark counts.'"],
        'Check ews_band_cutoffs, and the outcome of that grade in the grades input.', severity='warning',
        where="withdrawn_on is null and outcome in ('high', 'middle', 'at_risk') and (outcome = 'at_risk') <> (final_mark < " ~ at_risk_under ~ ')'),
    ews_problem(
        'enrolments', 'withdrawn_on', 'graded', who + ["' has a withdrawal grade but no withdrawn_on, so counts as enrolled until that grade.'"],
        'Add the date if you record it: students who had already left flatter a model.', severity='note',
        where="outcome = 'withdrawn' and withdrawn_on is null"),
    ews_problem(
        'terms', 'ends_on', 'terms', ["'Term '", 'term_id', "' ends before one of ews_checkpoints, so has no prediction there.'"],
        'Nothing, or give the checkpoint as a share of the term, such as "50%".', severity='note',
        where='ends_on > starts_on and term_id not in (select term_id from checkpoints group by term_id having count(*) >= '
            ~ ews_checkpoints() | length ~ ')'),
]) }}
