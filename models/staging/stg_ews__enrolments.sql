{%- set is_released = 'released_on < ' ~ ews_as_of() -%}

with enrolment_rows as (
    select * from {{ ref('int_ews__enrolment_rows') }}
    -- Credit for study elsewhere is no enrolment here.
    where starts_on is not null and coalesce(grade_outcome, '') <> 'transfer'
),

dated as (
    select
        *,
        -- An undated enrolment has always been known.
        coalesce(case when not is_odd_start then enrolled_on end, cast('1900-01-01' as date)) as known_on,
        -- A status with no date may be the student's of today, copied to every row, so a result overrules it.
        case when withdrawn_on is null and given_result is null then known_status end as undated_status
    from enrolment_rows
),

records as (
    select
        *,
        case
            when left_on is not null then left_on
            when undated_status = 'leave' then known_on
            -- A withdrawal grade that is released during term dates the withdrawal.
            when grade_outcome = 'withdrawn' and released_on < ends_on then released_on
        end as exit_on,
        case
            when is_conflicting or (known_status = 'leave' and grade_outcome = 'withdrawn') then null
            when undated_status = 'withdrawn' then 'withdrawn'
            when grade_outcome is not null then lower(final_grade)
        end as grade
    from dated
    where known_on < {{ ews_as_of() }}
)

select
    {{ ews_key(['student_id', 'module_id', 'term_id']) }} as enrolment_key,
    {{ ews_key(['student_id']) }} as student_key,
    student_id,
    module_id,
    term_id,
    section_id,
    starts_on,
    ends_on,
    programme_id,
    study_mode,
    known_on,
    released_on as result_known_on,
    case when credits >= 0 then credits end as credits,
    case when prior_attempts >= 0 then prior_attempts end as prior_attempts,
    case when exit_on < {{ ews_as_of() }} then exit_on end as withdrawn_on,
    coalesce(known_status = 'leave', false) as is_leave,
    coalesce(undated_status = 'withdrawn', false) as is_undated_withdrawal,
    case when {{ is_released }} and not is_conflicting then mark end as final_mark,
    case when {{ is_released }} then grade end as final_grade,
    -- A grade such as "in progress" only stands in for a result.
    {{ is_released }} and grade is not null and coalesce(grade_outcome, '') <> 'none' as is_final_grade
from records
