with example_days as (
    select
        checkpoint,
        term_id,
        min(cutoff_date) as first_day,
        max(cutoff_date) as last_day
    from {{ ref('int_ews__example_days') }}
    group by checkpoint, term_id
),

finished_terms as (
    select
        term_id,
        min(finished_on) as finished_on
    from {{ ref('int_ews__cohorts') }}
    group by term_id
),

first_enrolments as (
    select
        term_id,
        min(known_on) as known_on
    from {{ ref('int_ews__spells') }}
    group by term_id
),

examples as (
    select
        example_days.*,
        min(finished_terms.finished_on) over (partition by example_days.checkpoint) as first_finished_on,
        row_number() over (
            partition by example_days.checkpoint order by example_days.first_day desc, md5(example_days.term_id) asc
        ) as recency
    from example_days
    inner join finished_terms on example_days.term_id = finished_terms.term_id
    inner join first_enrolments
        on example_days.term_id = first_enrolments.term_id and example_days.last_day > first_enrolments.known_on
)

select
    checkpoint,
    term_id
from examples
where recency <= {{ ews_setting('folds') }} and last_day > first_finished_on
