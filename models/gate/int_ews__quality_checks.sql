{%- set target = ews_setting('target_recall') -%}
{%- set chance_variance = ews_ratio('enrolments + 1', '12 * at_risk_outcomes * (enrolments - at_risk_outcomes)') -%}
{%- set chance_auc = '0.5 + 1.645 * sqrt(' ~ chance_variance ~ ')' -%}
{#- Each check: when it blocks, when it warns, and what it says. -#}
{%- set checks = {
    'no_walk_forward_evidence': ['enrolments is null', 'false', [
        "'There are too few finished terms to test it: no term began after an earlier one had its results.'"]],
    'auc_not_above_chance': ['enrolments is not null and not coalesce(at_risk_auc > ' ~ chance_auc ~ ', false)', 'false', [
        "'Its at-risk AUC of '", 'cast(at_risk_auc as decimal(4, 3))', "' is not measurably above 0.5.'"]],
    'recall_under_target': ['at_risk_recall < ' ~ target ~ ' - 0.10', 'false', [
        "'It flagged '", ews_in_points('at_risk_recall'), "'% of at-risk students, over ten points under ews_target_recall.'"]],
    'too_many_flagged': ['flag_rate > 0.90', 'flag_rate > 0.60', [
        "'It flagged '", ews_in_points('flag_rate'), "'% of all students.'"]],
    'overfitted': ['train_validation_gap > 0.15', 'train_validation_gap > 0.05', [
        "'Its balanced accuracy is '", ews_in_points('train_validation_gap'), "' points higher in training than in validation.'"]],
    'worse_than_current': ['auc_gain + 1.645 * auc_gain_standard_error < -0.005', 'false', [
        "'Its at-risk AUC is '", 'cast(-auc_gain as decimal(4, 3))', "' under that of version '", 'replaces_version', "' on the terms since that was trained.'"]],
    'emptied_features': ['emptied_features is not null', 'false', [
        "'Version '", 'replaces_version', "' used features that are now empty in every term: '", 'emptied_features',
        "'. Check the feed behind them.'"]],
} -%}

with versions as (
    select * from {{ ref('stored_ews__versions') }}
),

metrics as (
    select * from {{ ref('ews__model_metrics') }}
    where fold = 'pooled'
),

evidence as (
    select
        versions.model_version,
        versions.replaces_version,
        versions.emptied_features,
        versions.auc_gain,
        versions.auc_gain_standard_error,
        metrics.enrolments,
        metrics.at_risk_outcomes,
        metrics.at_risk_auc,
        metrics.at_risk_recall,
        metrics.flag_rate,
        metrics.train_validation_gap
    from versions
    left join metrics on versions.model_version = metrics.model_version
)

{%- for name, (blocks, warns, message) in checks.items() %}

    select
        model_version,
        '{{ name }}' as check_name,
        {{ blocks }} as is_blocking,
        {{ ews_sentence(message) }} as message
    from evidence
    where ({{ blocks }}) or ({{ warns }})
    {{ 'union all' if not loop.last }}
{%- endfor %}
