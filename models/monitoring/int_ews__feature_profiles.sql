{%- set features = ews_features() | map(attribute='name') | list or ['point_key'] -%}

with features as (
    select * from {{ ref('int_ews__compared_features') }}
),

signal_features as (
    select * from {{ ref('int_ews__signal_features') }}
),

wide as (
    select
        term_id,
        term_day,
        {%- for name in features %}
            count({{ name }}) as observed_{{ loop.index }},
            avg({{ name }}) as mean_{{ loop.index }},
            stddev_pop({{ name }}) as spread_{{ loop.index }},
        {%- endfor %}
        count(*) as enrolments
    from features
    group by term_id, term_day
),

signals as (
    select
        features.term_id,
        features.term_day,
        signal_features.feature,
        count(*) as observed,
        avg(signal_features.feature_value) as mean,
        stddev_pop(signal_features.feature_value) as spread
    from features
    inner join signal_features on features.point_key = signal_features.point_key
    group by features.term_id, features.term_day, signal_features.feature
),

signal_names as (
    select distinct feature from signals
),

places as (
    {{ ews_integers(1, features | length) }}
)

-- Turned into rows by position, which reads the features once on every engine.
select
    wide.term_id,
    wide.term_day,
    wide.enrolments,
    case places.n
        {%- for name in features %}
            when {{ loop.index }} then '{{ name }}'
        {%- endfor %}
    end as feature
    {%- for figure in ['observed', 'mean', 'spread'] -%}
        ,
        case places.n
            {%- for name in features %}
                when {{ loop.index }} then wide.{{ figure }}_{{ loop.index }}
            {%- endfor %}
        end as {{ figure }}
    {%- endfor %}
from wide
cross join places

union all

select
    wide.term_id,
    wide.term_day,
    wide.enrolments,
    concat('signal:', signal_names.feature) as feature,
    coalesce(signals.observed, 0) as observed,
    signals.mean,
    signals.spread
from wide
cross join signal_names
left join signals
    on
        wide.term_id = signals.term_id and wide.term_day = signals.term_day
        and signal_names.feature = signals.feature
