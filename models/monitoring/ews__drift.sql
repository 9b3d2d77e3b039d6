{%- set subject = 'partition by term_id, checkpoint, measure, subject' -%}

with pairs as (
    select
        *,
        sqrt({{ ews_ratio(1, 'enrolments') }} + {{ ews_ratio(1, 'reference_enrolments') }}) as noise,
        case
            -- Cohen's h for a share; otherwise the change in mean and spread, in standard deviations.
            when spread is null then abs(2 * asin(sqrt(mean)) - 2 * asin(sqrt(reference_mean)))
            -- Scores spread out as models learn from more terms.
            when measure = 'score' then abs(mean - reference_mean) / greatest(spread, reference_spread, 0.1)
            else
                sqrt(power(mean - reference_mean, 2) + power(spread - reference_spread, 2))
                / greatest(spread, reference_spread, 0.1 * abs(reference_mean), 0.001)
        end as effect_size,
        row_number() over ({{ subject }} order by reference_starts_on desc, reference_term_id asc) as terms_ago
    from {{ ref('int_ews__drift_references') }}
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
    and case
        when measure = 'missing_share' or subject = 'is_module_not_logged' then mean > reference_mean
        when measure in ('module_log_coverage', 'group_log_coverage') then mean < reference_mean
        else true
    end
    and effect_size > greatest({{ ews_setting('max_drift') }}, 4 * noise) as is_drifting
from compared
-- Seasons differ, so the yardstick is the most similar of the last six terms. With all six to
-- hand it is the second most similar, so that one bad term in the past hides nothing.
where nearness = case when reference_terms = 6 then 2 else 1 end
