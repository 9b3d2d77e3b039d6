with records as (
    select * from {{ ref('stg_ews__enrolments') }}
),

numbered as (
    select
        *,
        min(withdrawn_on) over (partition by enrolment_key, known_on) as left_on,
        row_number() over (partition by enrolment_key, known_on order by result_known_on) as record_number
    from records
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
