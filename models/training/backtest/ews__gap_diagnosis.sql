{{ config(materialized='incremental') }}
{%- set cell = 'model_version, checkpoint, family, attribute, group_value' %}

with fitted as (
    select * from {{ ref('int_ews__new_predictions') }}
),

predictions as (
    select * from fitted
    where is_own_test and {{ ews_not_yet_stored('fitted', ['model_version']) }}
),

student_groups as (
    select * from {{ ref('int_ews__groups') }}
),

by_family as (
    {%- for family in ews_feature_families() %}
        select
            model_version,
            checkpoint,
            student_id,
            actual_band,
            '{{ family }}' as family,
            {{ family }}_observed as observed,
            {{ family }}_contribution as contribution
        from predictions
        where {{ family }}_contribution is not null
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

ranked as (
    select
        by_family.*,
        student_groups.attribute,
        student_groups.group_value,
        case when by_family.actual_band = 'at_risk' then 1 else 0 end as at_risk,
        {{ ews_peer_percentile('contribution', cell) }} as percentile
    from by_family
    inner join student_groups on by_family.student_id = student_groups.student_id
),

figures as (
    select
        {{ cell }},
        count(*) as enrolments,
        cast(sum(at_risk) as bigint) as at_risk_outcomes,
        avg(observed) as observed_share,
        {{ ews_auc('sum(at_risk * percentile)', 'sum(at_risk)', 'count(*)') }} as at_risk_auc,
        {{ ews_ratio(
            'sum(abs(contribution))',
            'sum(sum(abs(contribution))) over (partition by model_version, attribute, group_value)'
        ) }} as reliance
    from ranked
    group by {{ cell }}
),

cells as (
    {{ ews_suppressed_cells('figures', by=['model_version', 'family'], min_cell_size=ews_setting('min_cell_size')) }}
)

select
    {{ cell }},
    enrolments,
    at_risk_outcomes,
    observed_share,
    at_risk_auc,
    reliance,
    is_suppressed,
    {{ ews_format_version() }} as format_version
from cells
