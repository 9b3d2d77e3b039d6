{{ config(materialized='view') }}

with due as (
    select distinct fold_key, model_version, term_id, scores_from from {{ ref('int_ews__due_backtests') }}
),

fold_models as (
    select * from {{ ref('stored_ews__fold_models') }}
),

incumbents as (
    select
        new_versions.model_version,
        earlier.identity_json,
        earlier.model_json
    from {{ ref('int_ews__new_versions') }} as new_versions
    inner join {{ ref('int_ews__earlier_versions') }} as earlier
        on new_versions.incumbent_version = earlier.model_version
),

learned_from as (
    select model_version, {{ ews_json_items('identity_json', 'terms') }} as term_id from incumbents
)

select
    due.fold_key,
    fold_models.model_json,
    -- The version in use has no backtest of a term that finished after it was fitted, so it scores that too.
    case when learned_from.term_id is null then incumbents.model_json end as incumbent_json
from due
inner join fold_models
    on
        due.model_version = fold_models.model_version and due.term_id = fold_models.term_id
        and due.scores_from = fold_models.scores_from
left join incumbents on due.model_version = incumbents.model_version
left join learned_from on due.model_version = learned_from.model_version and due.term_id = learned_from.term_id
