{%- set amounts = ['events', 'login_events', 'resource_events', 'forum_events', 'quiz_events', 'seconds_spent'] -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
    where has_platform_evidence
),

activity as (
    select * from {{ ref('int_ews__matched_activity') }}
    where last_active_on is not null
),

periods as (
    select
        scoring_points.point_key,
        activity.active_weekdays,
        activity.last_active_on,
        {%- for amount in amounts %}
            activity.{{ amount }},
        {%- endfor %}
        floor({{ ews_days_between('activity.period_ends_before', 'scoring_points.cutoff_date') }} / 7) as weeks_ago
    from activity
    inner join scoring_points
        on
            activity.student_id = scoring_points.student_id
            and activity.module_id = scoring_points.module_id
            and activity.term_id = scoring_points.term_id
            and activity.period_ends_before <= scoring_points.cutoff_date
),

-- A day can be spread over several files, so days are bits to combine and not counts to add.
weeks as (
    select
        point_key,
        weeks_ago,
        {%- for amount in amounts %}
            sum({{ amount }}) as {{ amount }},
        {%- endfor %}
        {{ ews_bit_count('bit_or(active_weekdays)') }} as active_days,
        max(last_active_on) as last_active_on
    from periods
    group by point_key, weeks_ago
)

select
    point_key,
    {%- for amount in amounts %}
        sum({{ amount }}) as {{ amount }},
    {%- endfor %}
    sum(active_days) as active_days,
    sum(events - login_events - resource_events - forum_events - quiz_events) as other_events,
    count(*) as active_weeks,
    -- How many equally busy weeks would be as concentrated as this: 1 for a single burst.
    {{ ews_ratio('power(sum(events), 2)', 'sum(power(events, 2))') }} as steady_weeks,
    max(last_active_on) as last_active_on,
    sum(case when weeks_ago < 1 then events else 0 end) as events_last_week,
    sum(case when weeks_ago < 4 then events else 0 end) as events_last_month,
    -- Each week counts for less than the next, and the logarithm keeps one binge from counting for much.
    sum(active_days * exp(-0.7 * weeks_ago)) as recent_days,
    sum(ln(1 + greatest(events, 0)) * exp(-0.35 * weeks_ago)) as recent_events
from weeks
group by point_key
