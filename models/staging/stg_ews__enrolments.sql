{{ ews_stop_above_limits('enrolments') }}

with enrolments as (
    {{ ews_input('enrolments') }}
),

terms as (
    select * from {{ ref('stg_ews__terms') }}
),

grades as (
    select * from {{ ref('stg_ews__grades') }}
    where outcome <> 'none'
),

records as (
    select distinct
        enrolments.student_id,
        enrolments.module_id,
        enrolments.term_id,
        enrolments.programme_id,
        enrolments.study_mode,
        enrolments.credits,
        enrolments.prior_attempts,
        enrolments.enrolled_on,
        enrolments.withdrawn_on,
        enrolments.final_mark,
        enrolments.final_grade,
        terms.starts_on,
        terms.ends_on,
        coalesce(
            enrolments.result_known_on,
            {{ ews_add_days('terms.ends_on', ews_setting('marking_lag_days')) }}
        ) as result_known_on
    from enrolments
    inner join terms on enrolments.term_id = terms.term_id
    where enrolments.enrolled_on is null or enrolments.enrolled_on < {{ ews_as_of() }}
)

select
    {{ ews_key(['student_id', 'module_id', 'term_id']) }} as enrolment_key,
    {{ ews_key(['student_id']) }} as student_key,
    student_id,
    module_id,
    term_id,
    starts_on,
    ends_on,
    credits,
    prior_attempts,
    enrolled_on,
    result_known_on,
    coalesce(programme_id, 'unknown') as programme_id,
    coalesce(study_mode, 'unknown') as study_mode,
    -- An undated enrolment has always been known.
    coalesce(enrolled_on, cast('1900-01-01' as date)) as known_on,
    case when withdrawn_on < {{ ews_as_of() }} then withdrawn_on end as withdrawn_on,
    case when result_known_on < {{ ews_as_of() }} then final_mark end as final_mark,
    case when result_known_on < {{ ews_as_of() }} then lower(final_grade) end as final_grade,
    -- A grade such as "in progress" only stands in for a result.
    coalesce(
        result_known_on < {{ ews_as_of() }}
        and lower(final_grade) in (select grades.grade from grades),
        false
    ) as is_final_grade
from records
