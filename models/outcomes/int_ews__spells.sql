with records as (
    select * from {{ ref('stg_ews__enrolments') }}
),

grades as (
    select * from {{ ref('stg_ews__grades') }}
),

dated as (
    select
        records.*,
        -- A withdrawal grade that is released during term dates the withdrawal.
        case
            when grades.outcome = 'withdrawn' and records.result_known_on < records.ends_on then records.result_known_on
        end as graded_out_on
    from records
    left join grades on records.final_grade = grades.grade
),

numbered as (
    select
        *,
        min(coalesce(withdrawn_on, graded_out_on)) over (partition by enrolment_key, known_on) as left_on,
        row_number() over (partition by enrolment_key, known_on order by result_known_on) as record_number
    from dated
)

select
    enrolment_key,
    student_key,
    student_id,
    module_id,
    term_id,
    programme_id,
    study_mode,
    credits,
    prior_attempts,
    starts_on,
    ends_on,
    enrolled_on,
    known_on,
    left_on as withdrawn_on,
    lead(known_on) over (partition by enrolment_key order by known_on) as replaced_on
from numbered
-- A regrade repeats the enrolment; the first record describes it as it was during the term.
where record_number = 1
