{%- set cohort = 'over (partition by scoring_points.cohort_key)' -%}
{%- set student = 'over (partition by student_key, term_id, term_day)' -%}
{%- set quiet_days = ews_days_between('activity.last_active_on', 'max(activity.last_active_on) ' ~ cohort) -%}
{%- set active_span = ews_days_between('scoring_points.joined_on', 'activity.last_active_on') -%}
{%- set has_missed = 'is_class_active and days_since_missed between 7 and student_silent_days' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
    where has_platform_evidence
),

activity as (
    select * from {{ ref('int_ews__activity_totals') }}
),

work as (
    select
        point_key,
        min(days_ago) as days_since_hand_in,
        max(case when is_due and submitted_on is null then due_on end) as last_missed_on
    from {{ ref('int_ews__work') }}
    group by point_key
),

traces as (
    select
        scoring_points.point_key,
        scoring_points.cohort_key,
        scoring_points.student_key,
        scoring_points.term_id,
        scoring_points.term_day,
        -- Counted from the module's last logged day, so that a stalled feed silences nobody.
        {{ quiet_days }} as quiet_days,
        least(
            {{ quiet_days }},
            work.days_since_hand_in,
            {{ ews_days_between('scoring_points.joined_on', 'scoring_points.cutoff_date') }}
        ) as silent_days,
        {{ ews_days_between('work.last_missed_on', 'scoring_points.cutoff_date') }} as days_since_missed,
        least({{ ews_ratio('coalesce(activity.active_days, 0)', 'greatest(' ~ active_span ~ ' + 1, 14)') }}, 1) as pace
    from scoring_points
    left join activity on scoring_points.point_key = activity.point_key
    left join work on scoring_points.point_key = work.point_key
),

-- Silence says nothing in a holiday, or in a module that hardly uses the platform.
classes as (
    select
        *,
        avg(case when quiet_days < 7 then 1 else 0 end) over (partition by cohort_key) >= 0.5 as is_class_active,
        min(silent_days) {{ student }} as student_silent_days
    from traces
)

select
    point_key,
    -- No trace in any module for two weeks, from someone who would have been in on six of those days
    -- at their own pace, or who has let a deadline go by. An offline student does neither.
    student_silent_days >= 14 and (
        {{ ews_round('sum(case when is_class_active then pace else 0 end) ' ~ student) }} * student_silent_days >= 6
        or {{ ews_count_if(has_missed) }} {{ student }} > 0
    ) as is_stopped
from classes
