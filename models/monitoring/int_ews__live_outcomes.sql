with history as (
    select history.*
    from {{ ref('int_ews__publications') }} as history
    inner join {{ ref('int_ews__cohorts') }} as cohorts
        on history.module_id = cohorts.module_id and history.term_id = cohorts.term_id
),

outcomes as (
    select * from {{ ref('int_ews__results') }}
    where superseded_on is null and band is not null
),

nights as (
    select distinct term_id, checkpoint, as_of_date, is_provisional from history
),

-- The first build from each of the backtest's days, so that the two can be compared.
judged_nights as (
    select
        term_id,
        checkpoint,
        coalesce(min(case when not is_provisional then as_of_date end), max(as_of_date)) as as_of_date
    from nights
    group by term_id, checkpoint

    union

    select
        sample_days.term_id,
        'in_term' as checkpoint,
        min(nights.as_of_date) as as_of_date
    from {{ ref('int_ews__sample_days') }} as sample_days
    inner join nights on sample_days.term_id = nights.term_id and sample_days.cutoff_date <= nights.as_of_date
    group by sample_days.term_id, sample_days.term_day
),

published as (
    select
        {{ ews_key(['history.student_id', 'history.module_id', 'history.term_id']) }} as enrolment_key,
        history.student_id,
        history.term_id,
        judged_nights.checkpoint,
        history.as_of_date,
        history.p_at_risk,
        history.is_flagged,
        history.predicted_band
    from history
    inner join judged_nights
        on history.term_id = judged_nights.term_id and history.as_of_date = judged_nights.as_of_date
)

select
    published.enrolment_key,
    published.student_id,
    published.term_id,
    published.checkpoint,
    published.as_of_date,
    published.p_at_risk,
    published.is_flagged,
    published.predicted_band,
    outcomes.band as actual_band
from published
inner join outcomes on published.enrolment_key = outcomes.enrolment_key
