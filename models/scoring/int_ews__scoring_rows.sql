with features as (
    select * from {{ ref('int_ews__point_features') }}
),

scoring_days as (
    select * from {{ ref('int_ews__scoring_days') }}
    where is_today
),

serving_models as (
    select * from {{ ref('int_ews__serving_models') }}
),

-- A withdrawal with no date cannot be placed in the features, but the student has still gone.
gone as (
    select enrolment_key from {{ ref('int_ews__spells') }}
    where has_left and replaced_on is null
),

choices as (
    select
        today.enrolment_key,
        scoring_days.latest_checkpoint,
        scoring_days.is_provisional,
        serving_models.model_version,
        -- `start` knows nothing of the term, so it reads day 0, or today for someone who has joined since.
        case
            when serving_models.checkpoint = 'start' then coalesce(day_zero.point_key, today.point_key)
            else today.point_key
        end as point_key,
        row_number() over (partition by today.enrolment_key order by serving_models.checkpoint = 'start') as preference
    from features as today
    inner join scoring_days on today.term_id = scoring_days.term_id and today.term_day = scoring_days.term_day
    inner join serving_models on serving_models.checkpoint = 'start' or today.term_day > 0
    left join features as day_zero on today.enrolment_key = day_zero.enrolment_key and day_zero.term_day = 0
    where not exists (
        select 1 from gone
        where gone.enrolment_key = today.enrolment_key
    )
)

select
    features.*,
    choices.latest_checkpoint as checkpoint,
    choices.is_provisional,
    choices.model_version,
    {{ ews_as_of() }} as as_of_date
from choices
inner join features on choices.point_key = features.point_key
where choices.preference = 1
