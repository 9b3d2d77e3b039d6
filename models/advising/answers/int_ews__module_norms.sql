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
        count(*) as students,
        {{ ews_count_if("results.band = 'at_risk'") }} as at_risk_outcomes
    from results
    inner join past_terms on results.module_id = past_terms.module_id and results.term_id = past_terms.term_id
    cross join today
    -- Like today's, these are the students who had not yet left.
    where {{ ews_days_between('past_terms.starts_on', 'results.known_on') }} >= today.term_elapsed * past_terms.term_days
    group by today.term_id, results.module_id, results.term_id
)

select
    term_id,
    module_id,
    count(*) as past_terms,
    sum(students) as past_students,
    {{ ews_ratio('sum(at_risk_outcomes)', 'sum(students)') }} as usual_share,
    min({{ ews_ratio('at_risk_outcomes', 'students') }}) as lowest_share,
    max({{ ews_ratio('at_risk_outcomes', 'students') }}) as highest_share
from cohorts
group by term_id, module_id
having sum(at_risk_outcomes) >= {{ ews_setting('min_cell_size') }}
