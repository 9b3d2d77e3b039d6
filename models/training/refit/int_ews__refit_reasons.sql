with versions as (
    select * from {{ ref('int_ews__earlier_versions') }}
),

wanted as (
    select * from {{ ref('int_ews__wanted_models') }}
),

changed_rows as (
    select * from {{ ref('int_ews__changed_rows') }}
),

terms_now as (
    select distinct checkpoint, term_id from {{ ref('int_ews__row_hashes') }}
),

terms_then as (
    select model_version, {{ ews_json_items('identity_json', 'terms') }} as term_id from versions
),

features_now as (
    select {{ ews_json_items('identity_json', 'features') }} as feature from wanted
),

features_then as (
    select model_version, {{ ews_json_items('identity_json', 'features') }} as feature from versions
),

behind as (
    select versions.model_version
    from versions
    inner join terms_now on versions.checkpoint = terms_now.checkpoint
    left join terms_then
        on versions.model_version = terms_then.model_version and terms_now.term_id = terms_then.term_id
    where terms_then.term_id is null
),

-- A backtest is history, so one that was made on another day under the same name needs a new version.
misdated as (
    select metrics.model_version
    from {{ ref('int_ews__earlier_backtests') }} as metrics
    inner join {{ ref('int_ews__checkpoints') }} as checkpoints
        on metrics.checkpoint = checkpoints.checkpoint and metrics.fold = checkpoints.term_id
    where metrics.cutoff_date <> checkpoints.reached_on
),

retired as (
    select model_version from features_then
    where feature not in (select features_now.feature from features_now)
),

compared as (
    select
        versions.model_version,
        versions.checkpoint,
        versions.nomination_number,
        {%- for part in ['meaning', 'features', 'training_settings', 'method'] %}
            coalesce(
                {{ ews_json_part('versions.identity_json', part) }} = {{ ews_json_part('wanted.identity_json', part) }},
                false
            ) as has_same_{{ part }},
        {%- endfor %}
        changed_rows.changed_share,
        changed_rows.moved_share
    from versions
    inner join wanted on versions.checkpoint = wanted.checkpoint
    left join changed_rows on versions.model_version = changed_rows.model_version
)

select
    model_version,
    checkpoint,
    nomination_number,
    has_same_meaning and model_version not in (select retired.model_version from retired) as can_score,
    case
        when not has_same_method then 'this release fits models in another way'
        when not has_same_meaning or not has_same_training_settings then 'the model settings changed'
        when not has_same_features then 'the features changed'
        when model_version in (select behind.model_version from behind) then 'a term finished'
        -- One corrected mark is no cause to refit, which would void an override.
        when changed_share > 0.01 then 'over 1% of the training rows changed'
        when moved_share > 0.05 then 'over 5% of the training rows moved among their peers'
        when model_version in (select misdated.model_version from misdated) then 'a checkpoint moved'
        when {{ ews_setting('force_refit') }} then 'ews_force_refit is set'
    end as refit_reason
from compared
