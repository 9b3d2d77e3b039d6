{#
    Where a value stands among its peers, from 0 to 1. Ties share the middle of their ranks. A null
    has no percentile, and does not count as a peer.
#}
{% macro ews_peer_percentile(value, peers='cohort_key') -%}
    {%- set ordered = 'partition by ' ~ peers ~ ' order by ' ~ value ~ ' asc nulls last' -%}
    case when {{ value }} is not null then {{ early_warning.ews_ratio(
        'rank() over (' ~ ordered ~ ') - 1 + count(' ~ value ~ ') over (' ~ ordered ~ ')',
        '2 * count(' ~ value ~ ') over (partition by ' ~ peers ~ ')'
    ) }} end
{%- endmacro %}


{# A mean that leaves out the weight of a null value. #}
{% macro ews_weighted_mean(value, weight, where='true') -%}
    {{ early_warning.ews_ratio(
        'sum(case when ' ~ where ~ ' then ' ~ value ~ ' * ' ~ weight ~ ' end)',
        'sum(case when ' ~ where ~ ' and ' ~ value ~ ' is not null then ' ~ weight ~ ' end)'
    ) }}
{%- endmacro %}


{% macro ews_count_if(condition) -%}
    count(case when {{ condition }} then 1 end)
{%- endmacro %}
