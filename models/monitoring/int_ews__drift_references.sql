{%- set pair = 'today.term_id, today.measure, today.subject, earlier.term_id' -%}

with profiles as (
    select
        term_profiles.*,
        scoring_days.term_elapsed,
        scoring_days.latest_checkpoint,
        scoring_days.is_today and not scoring_days.is_provisional as is_today,
        terms.starts_on,
        {{ ews_days_between('terms.starts_on', 'terms.ends_on') }} as term_days
    from {{ ref('int_ews__term_profiles') }} as term_profiles
    inner join {{ ref('int_ews__scoring_days') }} as scoring_days
        on term_profiles.term_id = scoring_days.term_id and term_profiles.term_day = scoring_days.term_day
    inner join {{ ref('stg_ews__terms') }} as terms on term_profiles.term_id = terms.term_id
    where term_profiles.enrolments >= {{ ews_setting('min_cell_size') }}
),

days as (
    select
        today.*,
        earlier.term_id as reference_term_id,
        earlier.starts_on as reference_starts_on,
        earlier.enrolments as reference_enrolments,
        earlier.mean as reference_mean,
        earlier.spread as reference_spread,
        -- An earlier term has features for only a few days. Those on either side of today stand for it.
        max(case when earlier.term_elapsed <= today.term_elapsed then earlier.term_elapsed end)
            over (partition by {{ pair }}) as elapsed_before,
        min(case when earlier.term_elapsed >= today.term_elapsed then earlier.term_elapsed end)
            over (partition by {{ pair }}) as elapsed_after,
        earlier.term_elapsed as reference_elapsed
    from profiles as today
    inner join profiles as earlier
        on
            today.measure = earlier.measure and today.subject = earlier.subject and today.starts_on > earlier.starts_on
            -- A summer school is no yardstick for a semester.
            and earlier.term_days between 0.8 * today.term_days and 1.25 * today.term_days
    where today.is_today
)

select
    term_id,
    latest_checkpoint as checkpoint,
    measure,
    subject,
    enrolments,
    mean,
    spread,
    reference_term_id,
    reference_starts_on,
    min(reference_enrolments) as reference_enrolments,
    -- Whatever lies between those two days' values is usual.
    least(greatest(mean, min(reference_mean)), max(reference_mean)) as reference_mean,
    least(greatest(spread, min(reference_spread)), max(reference_spread)) as reference_spread
from days
-- What the earlier term had not recorded by this point has no yardstick.
where elapsed_before is not null and reference_elapsed in (elapsed_before, elapsed_after)
group by
    term_id, latest_checkpoint, measure, subject, enrolments, mean, spread, reference_term_id, reference_starts_on
