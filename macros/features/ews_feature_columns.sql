{# The columns of the public tables of features, from int_ews__point_features as `points`. #}
{% macro ews_feature_columns(checkpoint) -%}
    {{ ews_key(['points.student_id', 'points.module_id', 'points.term_id', checkpoint]) }} as point_key,
    points.student_id,
    points.module_id,
    points.term_id,
    {{ checkpoint }} as checkpoint,
    points.programme_id,
    points.study_mode,
    points.cutoff_date,
    false as is_late_joiner,
    {%- for feature in ews_features() %}
    points.{{ feature.name }},
    {%- endfor %}
    points.engagement_status,
    points.actual_band,
    points.term_day
{%- endmacro %}
