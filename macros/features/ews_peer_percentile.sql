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


{#
    The same for each distinct `amount` among the peers in `rows`, to be joined back. Where several
    columns of many rows are to be ranked, that sorts far less.
#}
{% macro ews_percentile_of_each_value(rows, amount, peers='cohort_key') -%}
    select
        {{ peers }},
        {{ amount }} as amount,
        max({{ amount }}) over (partition by {{ peers }}) as highest,
        {{ early_warning.ews_ratio(
            '2 * sum(count(*)) over (partition by ' ~ peers ~ ' order by ' ~ amount ~ ' rows unbounded preceding) - count(*)',
            '2 * sum(count(*)) over (partition by ' ~ peers ~ ')'
        ) }} as percentile
    from {{ rows }}
    where {{ amount }} is not null
    group by {{ peers }}, {{ amount }}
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
