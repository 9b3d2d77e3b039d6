with today as (
    select
        term_id,
        term_elapsed
    from {{ ref('int_ews__scoring_days') }}
    where is_today
),

results as (
    select * from {{ ref('int_ews__results') }}
    where superseded_on is null and band is not null
),

past_terms as (
    select
        cohorts.module_id,
        cohorts.term_id,
        terms.starts_on,
        {{ ews_days_between('terms.starts_on', 'terms.ends_on') }} as term_days
    from {{ ref('int_ews__cohorts') }} as cohorts
    inner join {{ ref('stg_ews__terms') }} as terms on cohorts.term_id = terms.term_id
    -- Modules change, so only the last three years count.
    where cohorts.finished_on >= {{ ews_add_days(ews_as_of(), -1096) }}
),

cohorts as (
    select
        today.term_id,
        results.module_id,
        results.term_id as past_term_id,
        count(*) as students,
        {{ ews_count_if("results.band = 'at_risk'") }} as at_risk_outcomes
    from results
    inner join past_terms on results.module_id = past_terms.module_id and results.term_id = past_terms.term_id
    cross join today
    -- Like today's, these are the students who had not yet left.
    where
        {{ ews_days_between('past_terms.starts_on', 'results.known_on') }} >= today.term_elapsed * past_terms.term_days
    group by today.term_id, results.module_id, results.term_id
),

-- What the model made of those cohorts, on the tested day nearest this point. It misjudges some modules every term.
expectations as (
    select
        today.term_id,
        backtest.module_id,
        backtest.term_id as past_term_id,
        avg(backtest.p_at_risk) as expected_share,
        row_number() over (
            partition by today.term_id, backtest.module_id, backtest.term_id
            order by abs(backtest.term_elapsed - today.term_elapsed), backtest.term_elapsed
        ) as nearness
    from {{ ref('ews__backtest_predictions') }} as backtest
    cross join today
    where backtest.model_version in (select predictions.model_version from {{ ref('ews__predictions') }} as predictions)
    group by today.term_id, today.term_elapsed, backtest.module_id, backtest.term_id, backtest.term_elapsed
)

select
    cohorts.term_id,
    cohorts.module_id,
    count(*) as past_terms,
    sum(cohorts.students) as past_students,
    {{ ews_ratio('sum(cohorts.at_risk_outcomes)', 'sum(cohorts.students)') }} as usual_share,
    min({{ ews_ratio('cohorts.at_risk_outcomes', 'cohorts.students') }}) as lowest_share,
    max({{ ews_ratio('cohorts.at_risk_outcomes', 'cohorts.students') }}) as highest_share,
    min(expectations.expected_share) as lowest_expected,
    max(expectations.expected_share) as highest_expected
from cohorts
left join expectations
    on
        cohorts.term_id = expectations.term_id and cohorts.module_id = expectations.module_id
        and cohorts.past_term_id = expectations.past_term_id and expectations.nearness = 1
group by cohorts.term_id, cohorts.module_id
having sum(cohorts.at_risk_outcomes) >= {{ ews_setting('min_cell_size') }}
