{#- Amounts over the whole term are taken per day enrolled, so that joining late is not held against anyone. -#}
{%- set whole_term = {
    'active_days': 'active_days_percentile',
    'active_weeks': 'regularity_percentile',
    'steady_weeks': 'steadiness_percentile',
    'events': 'activity_percentile',
    'login_events': 'login_percentile',
    'resource_events': 'resource_view_percentile',
    'forum_events': 'forum_percentile',
    'quiz_events': 'quiz_activity_percentile',
    'other_events': 'other_tools_percentile',
    'seconds_spent': 'time_on_platform_percentile',
} -%}
{%- set recent = {
    'events_last_week': 'last_week_percentile',
    'events_last_month': 'last_month_percentile',
    'recent_days': 'recent_days_percentile',
    'recent_events': 'recent_activity_percentile',
} -%}
{%- set days_enrolled = ews_days_between('scoring_points.joined_on', 'scoring_points.cutoff_date') -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

observations as (
    select * from {{ ref('int_ews__observation') }}
),

activity_totals as (
    select * from {{ ref('int_ews__activity_totals') }}
),

-- Only measured students go further, so the others stay null and are nobody's peers.
measured as (
    select
        scoring_points.point_key,
        scoring_points.cohort_key,
        {%- for amount in whole_term %}
            {{ ews_round(ews_ratio('coalesce(activity_totals.' ~ amount ~ ', 0)', days_enrolled)) }} as {{ amount }},
        {%- endfor %}
        {%- for amount in recent %}
            {{ ews_round('coalesce(activity_totals.' ~ amount ~ ', 0)') }} as {{ amount }},
        {%- endfor %}
        coalesce(activity_totals.last_active_on, scoring_points.joined_on) as last_active_on
    from scoring_points
    inner join observations on scoring_points.point_key = observations.point_key
    left join activity_totals on scoring_points.point_key = activity_totals.point_key
    where observations.observation in ('observed', 'no_contact')
),

{% for amount in dict(whole_term, **recent) -%}
    ranked_{{ amount }} as (
        {{ ews_percentile_of_each_value('measured', amount) }}
    ),

{% endfor -%}

modules as (
    select cohort_key, max(last_active_on) as last_active_on from measured
    group by cohort_key
),

percentiles as (
    select
        measured.point_key,
        {%- for amount, feature in dict(whole_term, **recent).items() %}
            -- Null when the module logged none of this: an outage is not inactivity.
            case when ranked_{{ amount }}.highest > 0 then ranked_{{ amount }}.percentile end as {{ feature }},
        {%- endfor %}
        -- Counted from the module's last logged day, so that a stalled feed ages nobody.
        {{ ews_days_between('measured.last_active_on', 'modules.last_active_on') }} as days_since_active
    from measured
    inner join modules on measured.cohort_key = modules.cohort_key
    {%- for amount in dict(whole_term, **recent) %}
        left join ranked_{{ amount }}
            on
                measured.cohort_key = ranked_{{ amount }}.cohort_key
                and measured.{{ amount }} = ranked_{{ amount }}.amount
    {%- endfor %}
)

select
    observations.point_key,
    {%- for feature in dict(whole_term, **recent).values() %}
        percentiles.{{ feature }},
    {%- endfor %}
    percentiles.days_since_active,
    percentiles.last_month_percentile - percentiles.activity_percentile as activity_trend,
    case when observations.observation = 'too_thin' then 1 else 0 end as is_record_too_thin,
    case when observations.observation = 'module_not_logged' then 1 else 0 end as is_module_not_logged,
    case when silences.is_stopped then 1 else 0 end as is_stopped,
    case
        when observations.observation = 'no_contact' then 'no_contact'
        when observations.observation <> 'observed' then 'not_observed'
        when percentiles.active_days_percentile < 0.25 then 'low'
        else 'typical'
    end as engagement_status
from observations
left join percentiles on observations.point_key = percentiles.point_key
inner join {{ ref('int_ews__silences') }} as silences on observations.point_key = silences.point_key
