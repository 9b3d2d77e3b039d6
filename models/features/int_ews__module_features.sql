with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

results as (
    select * from {{ ref('int_ews__results') }}
),

cohorts as (
    select * from {{ ref('int_ews__cohorts') }}
),

-- Summed first, so that the join below grows with cohorts and not with students.
past_results as (
    select
        results.module_id,
        results.term_id,
        results.superseded_on,
        greatest(results.known_on, cohorts.finished_on) as known_on,
        count(*) as results,
        {{ ews_count_if("results.band = 'at_risk'") }} as at_risk_results,
        {{ ews_count_if("results.band = 'high'") }} as high_results
    from results
    inner join cohorts on results.module_id = cohorts.module_id and results.term_id = cohorts.term_id
    where results.band is not null
    group by results.module_id, results.term_id, results.superseded_on, greatest(results.known_on, cohorts.finished_on)
),

cutoffs as (
    select distinct
        cohort_key,
        module_id,
        cutoff_date
    from scoring_points
),

difficulty as (
    select
        cutoffs.cohort_key,
        {{ ews_ratio('sum(past_results.at_risk_results)', 'sum(past_results.results)') }} as module_at_risk_rate,
        {{ ews_ratio('sum(past_results.high_results)', 'sum(past_results.results)') }} as module_high_rate
    from cutoffs
    inner join past_results
        on
            cutoffs.module_id = past_results.module_id
            and cutoffs.cutoff_date > past_results.known_on
            -- Modules change, so only the last three years count.
            and {{ ews_add_days('cutoffs.cutoff_date', -1096) }} <= past_results.known_on
    where past_results.superseded_on is null or past_results.superseded_on >= cutoffs.cutoff_date
    group by cutoffs.cohort_key
)

select
    scoring_points.point_key,
    difficulty.module_at_risk_rate,
    difficulty.module_high_rate
from scoring_points
left join difficulty on scoring_points.cohort_key = difficulty.cohort_key
