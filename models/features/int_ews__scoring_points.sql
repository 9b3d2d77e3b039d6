{{ ews_stop_on_input_errors(ref('ews__input_problems')) }}

with scoring_days as (
    select * from {{ ref('int_ews__due_days') }}
    where is_due
),

classes as (
    select
        *,
        {{ ews_key(['module_id', 'term_id']) }} as class_key,
        count(*) over (partition by module_id, term_id) as class_size
    from {{ ref('int_ews__spells') }}
    where term_id in (select scoring_days.term_id from scoring_days)
),

-- A class of thousands says no more than 1,500 of its students do, so they take turns at the sample
-- days. A student comes with all of their modules, and a smaller class is always there whole.
spells as (
    select
        *,
        greatest(least(cast(floor(min(class_size) over (partition by student_key, term_id) / 1500) as integer), 3), 1)
            as turns
    from classes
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
    scoring_days.basis,
    coalesce((spells.student_key + scoring_days.turn) % spells.turns = 0, true) as is_sampled,
    greatest(spells.enrolled_on, spells.starts_on) as joined_on,
    scoring_days.term_day > 0 as has_platform_evidence
from spells
inner join scoring_days on spells.term_id = scoring_days.term_id and spells.known_on < scoring_days.cutoff_date
-- Those who have already left are easy to predict, and would flatter a model.
where
    (spells.replaced_on is null or spells.replaced_on >= scoring_days.cutoff_date)
    and (spells.withdrawn_on is null or spells.withdrawn_on >= scoring_days.cutoff_date)
    and (scoring_days.is_whole or coalesce((spells.student_key + scoring_days.turn) % spells.turns = 0, true))
