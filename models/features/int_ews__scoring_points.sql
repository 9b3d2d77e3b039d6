{{ ews_stop_on_input_errors(ref('ews__input_problems')) }}

with spells as (
    select * from {{ ref('int_ews__spells') }}
),

checkpoints as (
    select * from {{ ref('int_ews__checkpoints') }}
),

reached as (
    select
        term_id,
        checkpoint,
        checkpoint_day,
        least(reached_on, {{ ews_as_of() }}) as cutoff_date,
        reached_on > {{ ews_as_of() }} as is_provisional
    from checkpoints
    where
        reached_on <= {{ ews_as_of() }}
        -- Advisers are allocated before term, so day 0 is offered four weeks early.
        or (checkpoint_day = 0 and reached_on <= {{ ews_add_days(ews_as_of(), 28) }})
),

active as (
    select * from spells
    where replaced_on is null and withdrawn_on is null and ends_on >= {{ ews_as_of() }}
),

population as (
    select
        spells.*,
        reached.checkpoint
    from spells
    inner join reached
        on spells.term_id = reached.term_id and spells.known_on < reached.cutoff_date
    where
        (spells.replaced_on is null or spells.replaced_on >= reached.cutoff_date)
        and (spells.withdrawn_on is null or spells.withdrawn_on >= reached.cutoff_date)
),

points as (
    select
        *,
        false as is_late_joiner
    from population

    union all

    select
        active.*,
        reached.checkpoint,
        true as is_late_joiner
    from active
    inner join reached on active.term_id = reached.term_id
    left join population
        on active.enrolment_key = population.enrolment_key and reached.checkpoint = population.checkpoint
    where population.enrolment_key is null
)

select
    {{ ews_key(['points.student_id', 'points.module_id', 'points.term_id', 'points.checkpoint']) }} as point_key,
    {{ ews_key(['points.module_id', 'points.term_id', 'points.checkpoint']) }} as cohort_key,
    points.enrolment_key,
    points.student_key,
    points.student_id,
    points.module_id,
    points.term_id,
    points.checkpoint,
    points.programme_id,
    points.study_mode,
    points.credits,
    points.prior_attempts,
    points.enrolled_on,
    points.starts_on,
    points.is_late_joiner,
    reached.checkpoint_day,
    reached.cutoff_date,
    reached.is_provisional,
    greatest(points.known_on, points.starts_on) as joined_on,
    active.enrolment_key is not null as is_active,
    reached.checkpoint_day > 0 and not points.is_late_joiner as has_platform_evidence
from points
inner join reached on points.term_id = reached.term_id and points.checkpoint = reached.checkpoint
left join active on points.enrolment_key = active.enrolment_key
