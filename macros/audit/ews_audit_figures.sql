{#
    One row per `by`, attribute and group: counts, rates and 95% intervals. No gate setting is used.
    `relation` has one row per student in each group, holding that student's sums: members, at_risk,
    flagged, flagged_at_risk and predicted_risk (null without probabilities).

    `over_days` is for enrolments that were scored on several days. Those sums then count days, and
    so do the rates, while two more, enrolments and at_risk_enrolments, give the sizes of the groups.

    A row may stand for `weight` students with the same four counts. Its other sums then cover them all.
#}
{% macro ews_audit_figures(relation, by=[], over_days=false, weight='1') -%}
{%- set double = early_warning.ews_double() -%}
{%- set attribute_keys = (by | list + ['attribute']) | join(', ') -%}
{%- set sums = ['hits', 'trials', 'hits_squared', 'hits_by_trials', 'trials_squared'] -%}
{%- set rates = {
    'outcome_rate': ('at_risk', 'members'),
    'flag_rate': ('flagged', 'members'),
    'recall': ('flagged_at_risk', 'at_risk'),
    'at_risk_precision': ('flagged_at_risk', 'flagged'),
    'false_positive_rate': ('(flagged - flagged_at_risk)', '(members - at_risk)'),
} -%}
{%- set all_rates = rates | list + ['rest_recall'] -%}
with ews_sums as (
    select
        {{ attribute_keys }},
        group_value,
        {%- for rate, (hits, trials) in rates.items() %}
        {%- for term in [hits, trials, hits ~ ' * ' ~ hits, hits ~ ' * ' ~ trials, trials ~ ' * ' ~ trials] %}
        cast(sum(weight * {{ term }}) as {{ double }}) as {{ rate }}_{{ sums[loop.index0] }},
        {%- endfor %}
        {%- endfor %}
        sum(enrolments) as enrolments,
        sum(at_risk_enrolments) as outcomes,
        case when count(predicted_risk) = count(*) then sum(predicted_risk) end as predicted_risk
    from (
        select
            {{ attribute_keys }},
            group_value,
            {{ weight }} as weight,
            {%- for count in ['members', 'at_risk', 'flagged', 'flagged_at_risk'] %}
            cast({{ count }} as bigint) as {{ count }},
            {%- endfor %}
            cast({{ 'enrolments' if over_days else 'members' }} as bigint) as enrolments,
            cast({{ 'at_risk_enrolments' if over_days else 'at_risk' }} as bigint) as at_risk_enrolments,
            cast(predicted_risk as {{ double }}) as predicted_risk
        from {{ relation }}
    ) as ews_students
    group by {{ attribute_keys }}, group_value
),

ews_with_rest as (
    select
        *,
        sum(outcomes) over (partition by {{ attribute_keys }}) - outcomes as rest_outcomes
        {%- for name in sums %},
        sum(recall_{{ name }}) over (partition by {{ attribute_keys }}) - recall_{{ name }} as rest_recall_{{ name }}
        {%- endfor %}
    from ews_sums
),

ews_rates as (
    select
        *,
        {%- for rate in all_rates %}
        {{ rate }}_hits / nullif({{ rate }}_trials, 0) as {{ rate }},
        {{ early_warning.ews_effective_trials(
            rate ~ '_hits', rate ~ '_trials', rate ~ '_hits_squared', rate ~ '_hits_by_trials', rate ~ '_trials_squared'
        ) }} as {{ rate }}_size,
        {%- endfor %}
        -- One division of whole numbers, so that five points is exactly 0.05.
        (rest_recall_hits * recall_trials - recall_hits * rest_recall_trials)
        / nullif(recall_trials * rest_recall_trials, 0) as recall_gap,
        predicted_risk / outcome_rate_trials as mean_predicted_risk
    from ews_with_rest
),

ews_intervals as (
    select
        *,
        {%- for rate in all_rates %}
        {{ early_warning.ews_wilson_bound(rate, rate ~ '_size', '-') }} as {{ rate }}_low,
        {{ early_warning.ews_wilson_bound(rate, rate ~ '_size', '+') }} as {{ rate }}_high,
        {%- endfor %}
        (recall * recall_size + rest_recall * rest_recall_size) / (recall_size + rest_recall_size) as pooled_recall,
        recall_gap * recall_size * rest_recall_size / (recall_size + rest_recall_size) as shortfall
    from ews_rates
)

select
    {{ attribute_keys }},
    group_value,
    cast(enrolments as bigint) as members,
    cast(outcomes as bigint) as at_risk_outcomes,
    cast(flag_rate_hits as bigint) as flagged,
    cast(recall_hits as bigint) as flagged_at_risk,
    cast(rest_outcomes as bigint) as rest_at_risk_outcomes,
    cast(rest_recall_hits as bigint) as rest_flagged_at_risk,
    {%- for rate in all_rates %}
    {{ rate }},
    {{ rate }}_low,
    {{ rate }}_high,
    {%- endfor %}
    mean_predicted_risk - outcome_rate as calibration_gap,
    coalesce(mean_predicted_risk - outcome_rate_high, -1) as calibration_gap_low,
    coalesce(mean_predicted_risk - outcome_rate_low, 1) as calibration_gap_high,
    recall_gap,
    -- Newcombe's interval for a difference, from the two Wilson intervals.
    coalesce(recall_gap - sqrt(power(rest_recall - rest_recall_low, 2) + power(recall_high - recall, 2)), -1) as gap_low,
    coalesce(recall_gap + sqrt(power(rest_recall_high - rest_recall, 2) + power(recall - recall_low, 2)), 1) as gap_high,
    {{ early_warning.ews_likelihood_ratio_z('shortfall', 'pooled_recall', 'recall_size', 'rest_recall_size') }} as gap_z
from ews_intervals
{%- endmacro %}
