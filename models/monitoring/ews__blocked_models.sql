with versions as (
    select * from {{ ref('ews__model_versions') }}
),

metrics as (
    select * from {{ ref('ews__model_metrics') }}
    where fold = 'pooled'
),

gaps as (
    select
        *,
        row_number() over (
            partition by model_version
            order by
                status in ('fail', 'overridden') desc,
                recall_gap desc,
                md5(concat(attribute, group_value, scope)) asc
        ) as place
    from {{ ref('ews__fairness_audit') }}
    where
        kind = 'attribute' and not is_suppressed
        and (status in ('fail', 'overridden') or (status = 'pass' and scope = 'pooled'))
),

days_into_term as (
    select coalesce(max(term_day), 0) as term_day from {{ ref('int_ews__scoring_days') }}
    where is_today
),

stand_ins as (
    select
        blocked.model_version as blocked_version,
        serving.model_version,
        row_number() over (partition by blocked.model_version order by serving.checkpoint = 'start') as preference
    from versions as blocked
    -- With no in_term version in use, start scores all term.
    left join versions as serving on serving.is_serving and serving.checkpoint in (blocked.checkpoint, 'start')
    where blocked.is_candidate and blocked.decision = 'blocked'
),

roles as (
    select distinct blocked_version, blocked_version as model_version, 'blocked' as standing from stand_ins
    union all
    select blocked_version, model_version, 'serving' as standing from stand_ins
    where preference = 1 and model_version is not null
),

figures as (
    select
        roles.blocked_version,
        roles.standing,
        roles.model_version,
        versions.checkpoint,
        metrics.at_risk_auc,
        metrics.at_risk_recall,
        metrics.at_risk_precision,
        gaps.attribute,
        gaps.group_value,
        gaps.recall_gap as worst_gap,
        versions.age_days,
        cast(case when versions.checkpoint = 'start' then days_into_term.term_day else 0 end + 1 as bigint)
            as evidence_age_days
    from roles
    inner join versions on roles.model_version = versions.model_version
    cross join days_into_term
    left join metrics
        on
            versions.model_version = metrics.model_version
            and (versions.checkpoint = 'in_term') = (metrics.checkpoint = 'in_term')
    left join gaps on versions.model_version = gaps.model_version and gaps.place = 1
)

select
    *,
    concat(
        case when standing = 'blocked' then 'Blocked: ' else 'In its place: ' end,
        checkpoint, ' version ', model_version, '. ',
        coalesce(
            'Recall ' || {{ ews_in_points('at_risk_recall') }} || '%, precision '
            || {{ ews_in_points('at_risk_precision') }} || '%, AUC ' || {{ ews_in_thousandths('at_risk_auc') }} || '. ',
            'Untested. '
        ),
        coalesce(
            'Worst gap ' || {{ ews_in_points('worst_gap') }} || ' points: ' || {{ ews_group_label() }} || '. ',
            ''
        ),
        'Its newest results are ', cast(age_days as {{ ews_text() }}), ' days old, and it sees students as they were ',
        case
            when evidence_age_days = 1 then 'yesterday.'
            else concat(cast(evidence_age_days as {{ ews_text() }}), ' days ago.')
        end
    ) as message
from figures
