with checkpoints as (
    select * from {{ ref('int_ews__checkpoints') }}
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
        checkpoints.*,
        min(finished_terms.finished_on) over (partition by checkpoints.checkpoint) as first_finished_on,
        row_number() over (
            partition by checkpoints.checkpoint order by checkpoints.starts_on desc, md5(checkpoints.term_id) asc
        ) as recency
    from checkpoints
    inner join finished_terms on checkpoints.term_id = finished_terms.term_id
    inner join first_enrolments
        on checkpoints.term_id = first_enrolments.term_id and checkpoints.reached_on > first_enrolments.known_on
)

select
    checkpoint,
    term_id
from examples
where recency <= {{ ews_setting('folds') }} and reached_on > first_finished_on
