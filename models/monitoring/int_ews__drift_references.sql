with profiles as (
    select * from {{ ref('int_ews__term_profiles') }}
    where enrolments >= {{ ews_setting('min_cell_size') }}
),

days as (
    select * from {{ ref('int_ews__drift_days') }}
)

select
    days.term_id,
    days.checkpoint,
    today.measure,
    today.subject,
    today.enrolments,
    today.mean,
    today.spread,
    days.reference_term_id,
    days.reference_starts_on,
    min(earlier.enrolments) as reference_enrolments,
    -- Whatever lies between the two days' values is usual.
    least(greatest(today.mean, min(earlier.mean)), max(earlier.mean)) as reference_mean,
    least(greatest(today.spread, min(earlier.spread)), max(earlier.spread)) as reference_spread
from days
inner join profiles as today on days.term_id = today.term_id and days.term_day = today.term_day
inner join profiles as earlier
    on
        days.reference_term_id = earlier.term_id and days.reference_day = earlier.term_day
        and today.measure = earlier.measure and today.subject = earlier.subject
group by
    days.term_id, days.checkpoint, today.measure, today.subject, today.enrolments, today.mean, today.spread,
    days.reference_term_id, days.reference_starts_on
-- What the earlier term had not recorded by this point has no yardstick.
having {{ ews_count_if('days.is_before') }} > 0
