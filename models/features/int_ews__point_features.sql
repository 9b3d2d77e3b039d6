{%- if ews_reuses_features() %}
    {{ config(
        materialized='incremental',
        on_schema_change='sync_all_columns',
        pre_hook='{{ ews_forget_due_features() }}'
    ) }}
{%- endif %}
{{ ews_stop_on_stale_days(ref('int_ews__due_days')) }}
{%- set families = ews_declared_families() -%}
{%- set keys = {'engagement': 'coalesce(stand_ins.stand_in_key, scoring_points.point_key)'} -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

{% for family in families -%}
    {{ family }}_features as (
        select * from {{ ref('int_ews__' ~ family ~ '_features') }}
    ),

{% endfor -%}

stand_ins as (
    select * from {{ ref('int_ews__engagement_stand_ins') }}
),

activity_totals as (
    select * from {{ ref('int_ews__activity_totals') }}
),

results as (
    select * from {{ ref('int_ews__results') }}
    where superseded_on is null
)

select
    scoring_points.point_key,
    scoring_points.enrolment_key,
    scoring_points.student_key,
    scoring_points.student_id,
    scoring_points.module_id,
    scoring_points.term_id,
    scoring_points.starts_on,
    scoring_points.term_day,
    scoring_points.term_elapsed,
    scoring_points.programme_id,
    scoring_points.study_mode,
    scoring_points.cutoff_date,
    scoring_points.is_today,
    scoring_points.is_sampled,
    -- Null, so that the day is worked out again, if a partial run has left a family behind.
    case
        when
            history_features.point_key is not null
            and (scoring_points.term_day = 0 or engagement_features.point_key is not null)
            then scoring_points.basis
    end as basis,
    -- No features. Percentiles move with any peer's record, so these show whose own log has changed.
    cast(activity_totals.events as {{ ews_double() }}) as own_events,
    coalesce(activity_totals.events_last_month > 0, false) as is_logged,
    {%- for feature in ews_features() %}
        {{ ews_round(feature.family ~ '_features.' ~ feature.name) }} as {{ feature.name }},
    {%- endfor %}
    case
        when stand_ins.point_key is not null then 'not_observed'
        else coalesce(engagement_features.engagement_status, 'not_observed')
    end as engagement_status,
    results.band as actual_band
from scoring_points
left join stand_ins on scoring_points.point_key = stand_ins.point_key
{%- for family in families %}
    left join {{ family }}_features
        on {{ keys.get(family, 'scoring_points.point_key') }} = {{ family }}_features.point_key
{%- endfor %}
left join activity_totals on scoring_points.point_key = activity_totals.point_key
left join results on scoring_points.enrolment_key = results.enrolment_key
