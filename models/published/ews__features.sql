{%- set families = ['enrolment', 'history', 'module', 'coursework', 'engagement'] -%}
{%- set reads_unobserved_as_typical = ews_setting('unobserved_engagement') == 'typical' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

{% for family in families -%}
    {{ family }}_features as (
        select * from {{ ref('int_ews__' ~ family ~ '_features') }}
    ),

{% endfor -%}

results as (
    select * from {{ ref('int_ews__results') }}
    where superseded_on is null
)

select
    scoring_points.point_key,
    scoring_points.student_id,
    scoring_points.module_id,
    scoring_points.term_id,
    scoring_points.checkpoint,
    scoring_points.programme_id,
    scoring_points.study_mode,
    scoring_points.cutoff_date,
    scoring_points.is_late_joiner,
    {%- for feature in ews_features() %}
        {%- set value = feature.family ~ '_features.' ~ feature.name %}
        {%- if reads_unobserved_as_typical and feature.family == 'engagement' %}
            {#- The naive treatment, kept so that its harm can be measured. #}
            {%- set value = '0' if feature.name.startswith('is_') else 'coalesce(' ~ value ~ ', avg(' ~ value ~ ') over (partition by scoring_points.checkpoint, scoring_points.term_id))' %}
        {%- endif %}
        {{ ews_round(value) }} as {{ feature.name }},
    {%- endfor %}
    coalesce(engagement_features.engagement_status, 'not_observed') as engagement_status,
    results.band as actual_band
from scoring_points
{%- for family in families %}
    left join {{ family }}_features on scoring_points.point_key = {{ family }}_features.point_key
{%- endfor %}
left join results on scoring_points.enrolment_key = results.enrolment_key
