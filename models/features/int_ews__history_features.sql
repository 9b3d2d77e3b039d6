{%- set fading_weight = '(weight * exp(-0.35 * cast(coalesce(terms_ago, 0) as ' ~ ews_double() ~ ')))' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

results as (
    select * from {{ ref('int_ews__results') }}
    where band is not null
),

known_results as (
    select
        scoring_points.point_key,
        results.outcome,
        results.band,
        results.final_mark,
        results.credits,
        coalesce(results.credits, 1) as weight,
        results.module_id = scoring_points.module_id as is_same_module,
        {{ ews_days_between('results.starts_on', 'scoring_points.starts_on') }} as days_ago
    from scoring_points
    inner join results
        on
            scoring_points.student_key = results.student_key
            and scoring_points.cutoff_date > results.known_on
            and scoring_points.enrolment_key <> results.enrolment_key
    where results.superseded_on is null or results.superseded_on >= scoring_points.cutoff_date
),

-- Leaving another of this term's modules counts as a withdrawal, but this term is not "last term".
by_term as (
    select
        *,
        case when days_ago > 0 then dense_rank() over (partition by point_key, days_ago > 0 order by days_ago) end
            as terms_ago
    from known_results
),

history as (
    select
        point_key,
        {{ ews_weighted_mean('final_mark', 'weight') }} as cumulative_gpa,
        {{ ews_weighted_mean('final_mark', 'weight', where='terms_ago <= 2') }} as rolling_gpa,
        {{ ews_weighted_mean('final_mark', 'weight', where='terms_ago = 1') }} as last_term_gpa,
        {{ ews_weighted_mean('final_mark', fading_weight) }} as recent_gpa,
        {{ ews_ratio('sum(case when days_ago > 0 then credits end)', 'max(terms_ago)') }} as usual_credits,
        min(final_mark) as lowest_prior_mark,
        {{ ews_count_if("band <> 'at_risk'") }} as prior_passes,
        {{ ews_count_if("outcome = 'at_risk'") }} as prior_fails,
        {{ ews_count_if("outcome = 'withdrawn'") }} as prior_withdrawals,
        {{ ews_ratio(ews_count_if("band = 'at_risk'"), 'count(*)') }} as prior_at_risk_share,
        {{ ews_count_if('is_same_module') }} as attempts_on_record,
        max(terms_ago) as prior_terms,
        min(case when days_ago > 0 then days_ago end) as days_since_last_term
    from by_term
    group by point_key
)

select
    scoring_points.point_key,
    -- Null for a new student: no history is not a history of zeros.
    history.cumulative_gpa,
    history.rolling_gpa,
    history.last_term_gpa,
    history.recent_gpa,
    history.usual_credits,
    history.lowest_prior_mark,
    history.prior_at_risk_share,
    history.days_since_last_term,
    coalesce(history.prior_terms, 0) as prior_terms,
    coalesce(history.prior_passes, 0) as prior_passes,
    coalesce(history.prior_fails, 0) as prior_fails,
    coalesce(history.prior_withdrawals, 0) as prior_withdrawals,
    -- The registry's own count reaches back further than the records do.
    coalesce(scoring_points.prior_attempts, history.attempts_on_record, 0) as earlier_attempts
from scoring_points
left join history on scoring_points.point_key = history.point_key
