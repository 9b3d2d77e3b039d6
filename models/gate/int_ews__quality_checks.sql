with versions as (
    select * from {{ ref('stored_ews__versions') }}
),

metrics as (
    select
        metrics.*,
        versions.checkpoint as model_name
    from {{ ref('ews__model_metrics') }} as metrics
    inner join versions on metrics.model_version = versions.model_version
    -- The in_term model is judged on the whole term, and not on its checkpoints.
    where metrics.fold = 'pooled' and (versions.checkpoint = 'in_term' and metrics.checkpoint <> 'in_term') is not true
)

select
    model_version,
    'no_walk_forward_evidence' as check_name,
    true as is_blocking,
    'There are too few finished terms to test it: no term began after an earlier one had its results.' as message
from versions
where model_version not in (select metrics.model_version from metrics)

union all

select
    model_version,
    'too_little_evidence' as check_name,
    true as is_blocking,
    'It was tested on under 50 at-risk outcomes, too few to judge it. Add earlier terms, or raise ews_folds.' as message
from metrics
where at_risk_outcomes < 50

union all

select
    model_version,
    'auc_not_above_chance' as check_name,
    true as is_blocking,
    concat('Its at-risk AUC of ', {{ ews_in_thousandths('at_risk_auc') }}, ' is not measurably above 0.5.') as message
from metrics
-- One-sided at 5%, with the variance that the AUC of a coin toss has.
where
    at_risk_auc is null
    or at_risk_auc <= 0.5 + 1.645 * sqrt(
        {{ ews_ratio('enrolments + 1', '12 * at_risk_outcomes * (enrolments - at_risk_outcomes)') }}
    )

union all

select
    model_version,
    'recall_under_target' as check_name,
    true as is_blocking,
    concat(
        'It flagged ', {{ ews_in_points('at_risk_recall') }},
        '% of at-risk students, over ten points under ews_target_recall.'
    ) as message
from metrics
where at_risk_recall < {{ ews_setting('target_recall') }} - 0.10

union all

select
    model_version,
    'too_many_flagged' as check_name,
    flag_rate > 0.90 as is_blocking,
    concat('It flagged ', {{ ews_in_points('flag_rate') }}, '% of all students.') as message
from metrics
-- Before the term, little tells students apart, so a long list is no fault.
where flag_rate > case when model_name = 'start' then 0.90 else 0.60 end

union all

select
    model_version,
    'overfitted' as check_name,
    train_validation_gap > 0.15 as is_blocking,
    concat(
        'Its balanced accuracy is ', {{ ews_in_points('train_validation_gap') }},
        ' points higher in training than in validation. `ews study` shows whether a simpler model does as well.'
    ) as message
from metrics
where train_validation_gap > 0.05

union all

select
    model_version,
    'worse_than_current' as check_name,
    true as is_blocking,
    concat(
        'Its at-risk AUC is ', {{ ews_in_thousandths('-auc_gain') }}, ' under that of version ', replaces_version,
        ' on the same past terms.'
    ) as message
from versions
where auc_gain + 1.645 * auc_gain_standard_error < -0.005

union all

select
    model_version,
    'emptied_features' as check_name,
    true as is_blocking,
    concat(
        'Version ', replaces_version, ' used features that are now empty in every term: ', emptied_features,
        '. Check the feed behind them.'
    ) as message
from versions
where emptied_features is not null
