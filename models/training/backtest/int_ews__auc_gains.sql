with new_versions as (
    select * from {{ ref('int_ews__new_versions') }}
),

predictions as (
    select * from {{ ref('int_ews__new_predictions') }}
    where is_own_test
),

backtest as (
    select * from {{ ref('ews__backtest_predictions') }}
),

scored_by_both as (
    select
        predictions.*,
        coalesce(predictions.incumbent_score, incumbents.p_at_risk) as other_score
    from predictions
    inner join new_versions on predictions.model_version = new_versions.model_version
    left join backtest as incumbents
        on
            new_versions.incumbent_version = incumbents.model_version
            and predictions.checkpoint = incumbents.checkpoint and predictions.cutoff_date = incumbents.as_of_date
            and predictions.student_id = incumbents.student_id and predictions.module_id = incumbents.module_id
            and predictions.term_id = incumbents.term_id
    where predictions.incumbent_score is not null or incumbents.p_at_risk is not null
),

-- Ranked within each day, so that neither model gains from how its terms and days were calibrated.
ranked as (
    select
        model_version,
        student_id,
        actual_band,
        {{ ews_peer_percentile('p_at_risk', 'model_version, term_id, term_day') }} as own_rank,
        {{ ews_peer_percentile('other_score', 'model_version, term_id, term_day') }} as other_rank
    from scored_by_both
)

select * from ({{ ews_auc_difference('ranked', ['model_version'], 'own_rank', 'other_rank') }}) as gains
