{%- set own_term = 'over (partition by student_key, term_id, term_day)' -%}
{#- Missed work earns nothing, but work that is waiting for its mark is left out. -#}
{%- set weighted = {
    'weight_earned_share': '(case when is_due and submitted_on is null then 0 else counted_score end)',
    'score_above_peers': 'counted_score_above_peers',
    'points_above_peers': 'counted_points_above_peers',
} -%}
{%- set cohort = 'over (partition by scoring_points.cohort_key)' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
    where has_platform_evidence
),

work as (
    select
        *,
        -- Optional work is never missed or late, and its scores have features of their own.
        {%- for column in ['score', 'score_percentile', 'score_above_peers', 'points_above_peers'] %}
            case when not is_optional then {{ column }} end as counted_{{ column }},
        {%- endfor %}
        is_due or (is_practice_due and is_usual) as is_expected
    from {{ ref('int_ews__work') }}
),

totals as (
    select
        point_key,
        count(submitted_on) as work_handed_in,
        {{ ews_count_if('is_expected') }} as work_due,
        {{ ews_count_if('is_due') }} as work_owed,
        {{ ews_count_if('is_due and submitted_on is null') }} as work_missed,
        {{ ews_count_if('is_due and is_late') }} as work_late,
        -- A quiet spell says nothing of a student who was excused the latest work, or has longer for it.
        case when coalesce(min(days_since_spared) > min(days_ago), true) then min(days_ago) end as days_since_hand_in,
        avg(promptness_percentile) as promptness_percentile,
        avg(counted_score) as mean_score,
        min(counted_score) as lowest_score,
        min(counted_score_percentile) as lowest_score_percentile,
        avg(case when kind = 'quiz' then counted_score_percentile end) as quiz_score_percentile,
        avg(case when kind = 'quiz' then time_percentile end) as quiz_time_percentile,
        avg(case when kind <> 'quiz' then counted_score_percentile end) as assignment_score_percentile,
        avg(case when is_optional then score_percentile end) as practice_score_percentile,
        {{ ews_ratio(
            ews_count_if('is_practice_due and submitted_on is not null'), ews_count_if('is_practice_due')
        ) }} as practice_done_share,
        {{ ews_count_if('is_allowed_for') }} > 0 as has_allowance,
        -- Where none of the work carries a weight, each piece counts alike.
        {%- for feature, value in weighted.items() %}
            coalesce({{ ews_weighted_mean(value, 'weight') }}, avg({{ value }})) as {{ feature }},
        {%- endfor %}
        {{ ews_round('coalesce(sum(score * weight), 0)') }} as marks_earned,
        min(due_on) as first_due_on
    from work
    group by point_key
),

-- Students with no work yet come back in, as the peers of those who are ahead.
students as (
    select
        scoring_points.point_key,
        scoring_points.cohort_key,
        scoring_points.student_key,
        scoring_points.term_id,
        scoring_points.term_day,
        case
            when count(totals.point_key) {{ cohort }} > 0
                then coalesce(totals.work_handed_in - totals.work_due, 0)
        end as work_ahead,
        case
            -- Someone who joined after work was due, or was spared some, has had fewer marks to earn.
            when totals.has_allowance then null
            when totals.first_due_on < scoring_points.joined_on and scoring_points.joined_on > scoring_points.starts_on
                then null
            when max(totals.marks_earned) {{ cohort }} > 0 then coalesce(totals.marks_earned, 0)
        end as marks_earned
    from scoring_points
    left join totals on scoring_points.point_key = totals.point_key
)

select
    students.point_key,
    {%- for total in weighted | list + [
        'work_handed_in', 'work_due', 'work_missed', 'work_late', 'days_since_hand_in', 'promptness_percentile',
        'mean_score', 'lowest_score', 'lowest_score_percentile',
        'quiz_score_percentile', 'quiz_time_percentile', 'assignment_score_percentile',
        'practice_score_percentile', 'practice_done_share',
    ] %}
        totals.{{ total }},
    {%- endfor %}
    {{ ews_ratio('totals.work_missed', 'totals.work_owed') }} as missed_share,
    {{ ews_peer_percentile('students.work_ahead') }} as progress_percentile,
    {{ ews_peer_percentile('students.marks_earned') }} as marks_earned_percentile,
    {{ ews_ratio(
        'sum(totals.mean_score) ' ~ own_term ~ ' - coalesce(totals.mean_score, 0)',
        'count(totals.mean_score) ' ~ own_term ~ ' - case when totals.mean_score is null then 0 else 1 end'
    ) }} as other_modules_mean_score,
    {{ ews_ratio(
        'sum(totals.work_missed) ' ~ own_term ~ ' - coalesce(totals.work_missed, 0)',
        'sum(totals.work_owed) ' ~ own_term ~ ' - coalesce(totals.work_owed, 0)'
    ) }} as other_modules_missed_share
from students
left join totals on students.point_key = totals.point_key
