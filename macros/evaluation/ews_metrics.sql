{#
    Accuracy for each `by`, from rows with p_at_risk, is_flagged, predicted_band and actual_band.
    Plain accuracy is left out on purpose: always saying "middle" would score well on it.
#}
{% macro ews_metrics(relation, by) -%}
{%- set keys = by | join(', ') -%}
{%- set bands = ['at_risk', 'middle', 'high'] -%}
with ews_ranked as (
    select
        *,
        case when actual_band = 'at_risk' then 1 else 0 end as at_risk,
        {{ early_warning.ews_peer_percentile('p_at_risk', keys) }} as percentile
    from {{ relation }}
),

-- Ten equal bins of probability. Everything is summed by bin first, for the calibration error.
ews_bins as (
    select
        {{ keys }},
        count(*) as enrolments,
        {{ early_warning.ews_count_if('is_flagged') }} as flagged,
        {%- for band in bands %}
        {{ early_warning.ews_count_if("actual_band = '" ~ band ~ "'") }} as {{ band }}_outcomes,
        {{ early_warning.ews_count_if("predicted_band = '" ~ band ~ "'") }} as {{ band }}_predictions,
        {{ early_warning.ews_count_if("actual_band = '" ~ band ~ "' and predicted_band = actual_band") }} as {{ band }}_hits,
        {%- endfor %}
        sum(at_risk * percentile) as at_risk_percentiles,
        abs(sum(p_at_risk - at_risk)) as miscalibration
    from ews_ranked
    group by {{ keys }}, least(floor(p_at_risk * 10), 9)
),

ews_rates as (
    select
        {{ keys }},
        cast(sum(enrolments) as bigint) as enrolments,
        cast(sum(at_risk_outcomes) as bigint) as at_risk_outcomes,
        {{ early_warning.ews_ratio('sum(flagged)', 'sum(enrolments)') }} as flag_rate,
        {%- for band in bands %}
        {{ early_warning.ews_ratio('sum(' ~ band ~ '_hits)', 'sum(' ~ band ~ '_outcomes)') }} as {{ band }}_recall,
        {{ early_warning.ews_ratio('sum(' ~ band ~ '_hits)', 'sum(' ~ band ~ '_predictions)') }} as {{ band }}_precision,
        {%- endfor %}
        {{ early_warning.ews_auc('sum(at_risk_percentiles)', 'sum(at_risk_outcomes)', 'sum(enrolments)') }} as at_risk_auc,
        sum(miscalibration) / sum(enrolments) as calibration_error
    from ews_bins
    group by {{ keys }}
)

select
    *,
    ({% for band in bands %}coalesce({{ band }}_recall, 0){{ ' + ' if not loop.last }}{% endfor %})
    / ({% for band in bands %}case when {{ band }}_recall is null then 0 else 1 end{{ ' + ' if not loop.last }}{% endfor %})
        as balanced_accuracy
from ews_rates
{%- endmacro %}


{# The Mann-Whitney AUC, from the sum of the at-risk rows' percentiles among all rows. #}
{% macro ews_auc(at_risk_percentiles, at_risk, total) -%}
    {{ early_warning.ews_ratio(
        total ~ ' * ' ~ at_risk_percentiles ~ ' - ' ~ at_risk ~ ' * ' ~ at_risk ~ ' * 0.5',
        at_risk ~ ' * (' ~ total ~ ' - ' ~ at_risk ~ ')'
    ) }}
{%- endmacro %}

{# An AUC as text, to three decimal places. #}
{% macro ews_in_thousandths(auc) -%}
    coalesce(cast(cast({{ auc }} as decimal(4, 3)) as {{ early_warning.ews_text() }}), 'blank')
{%- endmacro %}

{# The same, where an enrolment_key has a row for each of several days: it counts once in the two sizes. #}
{% macro ews_metrics_over_days(relation, by) -%}
with ews_sizes as (
    select
        {{ by | join(', ') }},
        count(distinct enrolment_key) as enrolments,
        count(distinct case when actual_band = 'at_risk' then enrolment_key end) as at_risk_outcomes
    from {{ relation }}
    group by {{ by | join(', ') }}
)

select ews_sizes.*, balanced_accuracy, at_risk_recall, at_risk_precision, at_risk_auc, flag_rate, calibration_error
from ews_sizes
inner join ({{ early_warning.ews_metrics(relation, by) }}) as ews_days using ({{ by | join(', ') }})
{%- endmacro %}
