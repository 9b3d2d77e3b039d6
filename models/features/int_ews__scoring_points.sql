{{ ews_stop_on_input_errors(ref('ews__input_problems')) }}

with spells as (
    select
        *,
        {{ ews_key(['module_id', 'term_id']) }} as class_key
    from {{ ref('int_ews__spells') }}
),

scoring_days as (
    select * from {{ ref('int_ews__scoring_days') }}
)

select
    (spells.enrolment_key + scoring_days.day_key) % {{ 2 ** 60 }} as point_key,
    spells.class_key + scoring_days.day_key as cohort_key,
    spells.enrolment_key,
    spells.student_key,
    spells.student_id,
    spells.module_id,
    spells.term_id,
    spells.programme_id,
    spells.study_mode,
    spells.credits,
    spells.prior_attempts,
    spells.enrolled_on,
    spells.starts_on,
    scoring_days.term_day,
    scoring_days.term_elapsed,
    scoring_days.cutoff_date,
    scoring_days.is_today,
    greatest(spells.enrolled_on, spells.starts_on) as joined_on,
    scoring_days.term_day > 0 as has_platform_evidence
from spells
inner join scoring_days on spells.term_id = scoring_days.term_id and spells.known_on < scoring_days.cutoff_date
-- Those who have already left are easy to predict, and would flatter a model.
where
    (spells.replaced_on is null or spells.replaced_on >= scoring_days.cutoff_date)
    and (spells.withdrawn_on is null or spells.withdrawn_on >= scoring_days.cutoff_date)
