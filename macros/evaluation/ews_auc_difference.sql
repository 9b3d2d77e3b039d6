{#
    For each `by`: the AUC of `score` minus that of `other` on the same rows, with DeLong's standard
    error, summed by student. The relation also has student_id and actual_band.
#}
{% macro ews_auc_difference(relation, by, score, other) -%}
{%- set keys = by | join(', ') -%}
with ews_outcomes as (
    select
        *,
        case when actual_band = 'at_risk' then 1 else 0 end as at_risk
    from {{ relation }}
),

-- A row's placement is the share of the other class that it outranks, or is outranked by.
ews_placements as (
    select
        {{ keys }},
        student_id,
        at_risk,
        count(*) over (partition by {{ keys }}, at_risk) as class_size,
        (2 * at_risk - 1) * {{ early_warning.ews_ratio(
            'count(*) over (partition by ' ~ keys ~ ') * ('
            ~ early_warning.ews_peer_percentile(score, keys) ~ ' - ' ~ early_warning.ews_peer_percentile(other, keys)
            ~ ') - count(*) over (partition by ' ~ keys ~ ', at_risk) * ('
            ~ early_warning.ews_peer_percentile(score, keys ~ ', at_risk') ~ ' - ' ~ early_warning.ews_peer_percentile(other, keys ~ ', at_risk') ~ ')',
            'count(*) over (partition by ' ~ keys ~ ') - count(*) over (partition by ' ~ keys ~ ', at_risk)'
        ) }} as placement_gain
    from ews_outcomes
),

ews_centred as (
    select
        *,
        avg(placement_gain) over (partition by {{ keys }}, at_risk) as auc_difference
    from ews_placements
),

ews_students as (
    select
        {{ keys }},
        max(auc_difference) as auc_difference,
        sum((placement_gain - auc_difference) / class_size) as influence
    from ews_centred
    group by {{ keys }}, student_id
)

select
    {{ keys }},
    max(auc_difference) as auc_difference,
    sqrt(sum(influence * influence)) as standard_error
from ews_students
group by {{ keys }}
{%- endmacro %}
