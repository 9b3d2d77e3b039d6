{{ config(materialized='view') }}

with due as (
    select
        fold_key,
        model_version,
        term_id,
        term_day,
        {{ ews_count_if('is_own_test and recency <= 2') }} > 0 as is_diagnosed,
        cast(greatest(sum({{ ews_count_if('is_own_test') }}) over (partition by model_version, term_id), 1) as bigint)
            as days
    from {{ ref('int_ews__due_backtests') }}
    group by fold_key, model_version, term_id, term_day
),

features as (
    select * from {{ ref('int_ews__point_features') }}
),

sizes as (
    select
        term_id,
        count(*) as enrolments
    from {{ ref('int_ews__spells') }}
    group by term_id
)

select
    due.fold_key,
    due.model_version,
    features.*,
    -- A sample of the newest folds is enough to show what the model leans on.
    due.is_diagnosed and features.point_key % (sizes.enrolments * due.days) < 10000 as is_explained
from due
inner join features on due.term_id = features.term_id and due.term_day = features.term_day
inner join sizes on due.term_id = sizes.term_id
