{%- set own_term = 'over (partition by scoring_points.student_key, scoring_points.term_id, scoring_points.checkpoint)' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

work as (
    select * from {{ ref('int_ews__work') }}
),

totals as (
    select
        point_key,
        count(submitted_on) as work_handed_in,
        {{ ews_count_if('is_due') }} as work_due,
        {{ ews_count_if('is_due and submitted_on is null') }} as work_missed,
        {{ ews_count_if('is_due and days_late > 0') }} as work_late,
        avg(cast(days_late as {{ ews_double() }})) as mean_days_late,
        avg(score) as mean_score,
        min(score) as lowest_score,
        avg(case when kind = 'quiz' then score_percentile end) as quiz_score_percentile,
        avg(case when kind = 'quiz' then time_percentile end) as quiz_time_percentile,
        avg(case when kind <> 'quiz' then score_percentile end) as assignment_score_percentile,
        -- Missed work earns nothing, but work that is waiting for its mark is left out.
        {{ ews_weighted_mean('(case when is_due and submitted_on is null then 0 else score end)', 'weight') }}
            as weight_earned_share
    from work
    group by point_key
)

select
    totals.*,
    {{ ews_ratio('totals.work_missed', 'totals.work_due') }} as missed_share,
    {{ ews_ratio(
        'sum(totals.mean_score) ' ~ own_term ~ ' - coalesce(totals.mean_score, 0)',
        'count(totals.mean_score) ' ~ own_term ~ ' - case when totals.mean_score is null then 0 else 1 end'
    ) }} as other_modules_mean_score,
    {{ ews_ratio(
        'sum(totals.work_missed) ' ~ own_term ~ ' - totals.work_missed',
        'sum(totals.work_due) ' ~ own_term ~ ' - totals.work_due'
    ) }} as other_modules_missed_share
from totals
inner join scoring_points on totals.point_key = scoring_points.point_key
