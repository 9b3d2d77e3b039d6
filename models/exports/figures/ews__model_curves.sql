{%- set smallest = ews_setting('min_cell_size') -%}
{%- set curve = 'model_version, checkpoint, curve' -%}
{%- set so_far = 'over (partition by ' ~ curve ~ ' order by joined_step)' -%}
{%- set whole = 'over (partition by ' ~ curve ~ ')' -%}

with earlier as (
    {{ ews_stored_rows('ews__model_curves') }}
),

tested as (
    select distinct model_version, checkpoint from {{ ref('ews__model_metrics') }}
),

backtest as (
    select * from {{ ref('ews__backtest_predictions') }}
),

-- A backtest never changes, so it is ranked once.
kept as (
    select earlier.*
    from earlier
    inner join tested on earlier.model_version = tested.model_version and earlier.checkpoint = tested.checkpoint
    where earlier.min_cell_size = {{ smallest }}
),

wanted as (
    select model_version, checkpoint from tested
    except
    select model_version, checkpoint from kept
),

predictions as (
    select backtest.*
    from backtest
    inner join wanted on backtest.model_version = wanted.model_version and backtest.checkpoint = wanted.checkpoint
    where backtest.actual_band is not null
),

ranked as (
    select
        model_version, checkpoint, actual_band, p_at_risk, 'calibration' as curve,
        ceil(10 * cume_dist() over (partition by model_version, checkpoint order by p_at_risk)) as step
    from predictions
    union all
    select
        model_version, checkpoint, actual_band, p_at_risk, 'reach' as curve,
        ceil(20 * cume_dist() over (
            partition by model_version, checkpoint, term_id, as_of_date order by p_at_risk desc
        )) as step
    from predictions
),

steps as (
    select
        {{ curve }},
        step,
        count(*) as enrolments,
        {{ ews_count_if("actual_band = 'at_risk'") }} as at_risk_outcomes,
        sum(p_at_risk) as summed_risk
    from ranked
    group by {{ curve }}, step
),

joined as (
    {{ ews_joined_steps('steps', [curve], most_steps=20, min_cell_size=smallest) }}
)

select
    {{ curve }},
    joined_step as step,
    cast(sum(enrolments) as bigint) as enrolments,
    cast(sum(at_risk_outcomes) as bigint) as at_risk_outcomes,
    {{ ews_ratio('sum(summed_risk)', 'sum(enrolments)') }} as predicted_risk,
    {{ ews_ratio('sum(at_risk_outcomes)', 'sum(enrolments)') }} as outcome_rate,
    {{ ews_ratio('sum(sum(enrolments)) ' ~ so_far, 'sum(sum(enrolments)) ' ~ whole) }} as listed_share,
    {{ ews_ratio('sum(sum(at_risk_outcomes)) ' ~ so_far, 'sum(sum(at_risk_outcomes)) ' ~ whole) }} as reached_share,
    {{ smallest }} as min_cell_size
from joined
where joined_step is not null
group by {{ curve }}, joined_step

union all

select * from kept
