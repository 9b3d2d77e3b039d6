{%- set subject = 'partition by term_id, checkpoint, measure, subject' -%}

with checkpoints as (
    select * from {{ ref('int_ews__checkpoints') }}
    where reached_on <= {{ ews_as_of() }}
),

profiles as (
    select
        term_profiles.*,
        checkpoints.starts_on,
        checkpoints.ends_on,
        {{ ews_days_between('checkpoints.starts_on', 'checkpoints.ends_on') }} as term_days
    from {{ ref('int_ews__term_profiles') }} as term_profiles
    inner join checkpoints
        on term_profiles.term_id = checkpoints.term_id and term_profiles.checkpoint = checkpoints.checkpoint
    where term_profiles.enrolments >= {{ ews_setting('min_cell_size') }}
),

pairs as (
    select
        today.*,
        earlier.term_id as reference_term_id,
        earlier.mean as reference_mean,
        sqrt({{ ews_ratio(1, 'today.enrolments') }} + {{ ews_ratio(1, 'earlier.enrolments') }}) as noise,
        case
            -- Cohen's h for a share; otherwise the change in mean and spread, in standard deviations.
            when today.spread is null then abs(2 * asin(sqrt(today.mean)) - 2 * asin(sqrt(earlier.mean)))
            else
                sqrt(power(today.mean - earlier.mean, 2) + power(today.spread - earlier.spread, 2))
                / greatest(today.spread, earlier.spread, 0.1 * abs(earlier.mean), 0.001)
        end as effect_size,
        row_number() over (
            partition by today.term_id, today.checkpoint, today.measure, today.subject
            order by earlier.starts_on desc, earlier.term_id asc
        ) as terms_ago
    from profiles as today
    inner join profiles as earlier
        on
            today.checkpoint = earlier.checkpoint and today.measure = earlier.measure
            and today.subject = earlier.subject and today.starts_on > earlier.starts_on
            -- A summer school is no yardstick for a semester.
            and earlier.term_days between 0.8 * today.term_days and 1.25 * today.term_days
    where today.ends_on >= {{ ews_as_of() }}
),

compared as (
    select
        *,
        count(*) over ({{ subject }}) as reference_terms,
        row_number() over ({{ subject }} order by effect_size, terms_ago) as nearness
    from pairs
    where terms_ago <= 6
)

select
    term_id,
    checkpoint,
    measure,
    subject,
    enrolments,
    mean as current_value,
    case when measure = 'expected_at_risk' then mean * enrolments end as expected_at_risk,
    reference_term_id,
    reference_mean as reference_value,
    effect_size,
    -- One earlier term says too little about how terms differ, and fuller records are no fault.
    reference_terms > 1
    and (measure <> 'missing_share' or mean > reference_mean)
    and effect_size > greatest({{ ews_setting('max_drift') }}, 4 * noise) as is_drifting
from compared
-- Seasons differ, so the yardstick is the most similar of the last six terms. With all six to
-- hand it is the second most similar, so that one bad term in the past hides nothing.
where nearness = case when reference_terms = 6 then 2 else 1 end
