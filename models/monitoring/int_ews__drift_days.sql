with days as (
    select
        scoring_days.*,
        terms.starts_on,
        {{ ews_days_between('terms.starts_on', 'terms.ends_on') }} as term_days
    from {{ ref('int_ews__scoring_days') }} as scoring_days
    inner join {{ ref('stg_ews__terms') }} as terms on scoring_days.term_id = terms.term_id
),

{% set pair = 'over (partition by today.term_id, earlier.term_id)' -%}

pairs as (
    select
        today.term_id,
        today.term_day,
        today.latest_checkpoint as checkpoint,
        earlier.term_id as reference_term_id,
        earlier.term_day as reference_day,
        earlier.starts_on as reference_starts_on,
        earlier.term_elapsed as reference_elapsed,
        max(case when earlier.term_elapsed <= today.term_elapsed then earlier.term_elapsed end) {{ pair }}
            as elapsed_before,
        min(case when earlier.term_elapsed >= today.term_elapsed then earlier.term_elapsed end) {{ pair }}
            as elapsed_after,
        dense_rank() over (partition by today.term_id order by earlier.starts_on desc) as terms_ago
    from days as today
    inner join days as earlier
        on
            today.starts_on > earlier.starts_on
            -- A summer school is no yardstick for a semester.
            and earlier.term_days between 0.8 * today.term_days and 1.25 * today.term_days
    where today.is_today and not today.is_provisional
)

select
    term_id,
    term_day,
    checkpoint,
    reference_term_id,
    reference_day,
    reference_starts_on,
    reference_elapsed = elapsed_before as is_before
from pairs
-- An earlier term has features for only a few days. Those on either side of today stand for it.
-- Twelve terms hold six of a module that runs once a year.
where reference_elapsed in (elapsed_before, elapsed_after) and terms_ago <= 12
