with history as (
    select * from {{ ref('ews__prediction_history') }}
),

outcomes as (
    select * from {{ ref('int_ews__results') }}
    where superseded_on is null and band is not null
),

cohorts as (
    select * from {{ ref('int_ews__cohorts') }}
),

published as (
    select
        history.*,
        row_number() over (
            partition by history.student_id, history.module_id, history.term_id, history.checkpoint
            order by history.publication_number desc
        ) as recency
    from history
    inner join cohorts on history.module_id = cohorts.module_id and history.term_id = cohorts.term_id
)

select
    published.student_id,
    published.module_id,
    published.term_id,
    published.checkpoint,
    published.p_at_risk,
    published.is_flagged,
    published.predicted_band,
    outcomes.band as actual_band
from published
inner join outcomes
    on {{ ews_key(['published.student_id', 'published.module_id', 'published.term_id']) }} = outcomes.enrolment_key
where published.recency = 1
