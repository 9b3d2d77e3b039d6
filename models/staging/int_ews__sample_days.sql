{#- Stretches of a term, as shares of it. Half are in its first third, when help counts most. -#}
{%- set stretches = [(0, 0), (0.07, 0.15), (0.18, 0.3), (0.37, 0.52), (0.57, 0.74), (0.82, 0.97)] -%}

with terms as (
    select
        term_id,
        starts_on,
        {{ ews_days_between('starts_on', 'ends_on') }} as term_days,
        -- Each term draws its own days, so that a few terms between them cover every week and weekday.
        {{ ews_key(['term_id']) }} as lot
    from {{ ref('stg_ews__terms') }}
),

grids as (
    select
        *,
        -- Days a whole number of weeks apart can share the event log's weekly sums.
        case when term_days >= 70 then 7 else 1 end as step,
        1 + lot % least(7, greatest(cast(floor(term_days * 0.1) as integer), 1)) as first_day
    from terms
),

days as (
    {%- for earliest, latest in stretches %}
        select
            term_id,
            starts_on,
            term_days,
            first_day + step * greatest({{ loop.index0 }}, floor(
                0.5 + {{ ews_ratio(
                    'term_days * (' ~ earliest ~ ' + ' ~ (latest - earliest) | round(2)
                    ~ ' * 0.01 * (lot % 101)) - first_day',
                    'step'
                ) }}
            )) as term_day
        from grids
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select distinct
    term_id,
    cast(term_day as integer) as term_day,
    {{ ews_add_days('starts_on', 'term_day') }} as cutoff_date
from days
where term_day <= term_days
