with audit as (
    select * from {{ ref('ews__fairness_audit') }}
),

diagnosis as (
    select * from {{ ref('ews__gap_diagnosis') }}
),

gaps as (
    select
        model_version,
        checkpoint,
        attribute,
        group_value,
        row_number() over (
            partition by model_version, checkpoint
            order by status in ('fail', 'overridden') desc, recall_gap desc, md5(attribute) asc, md5(group_value) asc
        ) as concern
    from audit
    where kind = 'attribute' and recall_gap > 0 and status <> 'too_small' and not is_suppressed
),

-- Suppressed groups are left out, or a reader could work theirs out from the others'.
others as (
    select
        gaps.model_version,
        gaps.checkpoint,
        diagnosis.family,
        {{ ews_ratio('sum(diagnosis.at_risk_auc * diagnosis.at_risk_outcomes)', 'sum(diagnosis.at_risk_outcomes)') }}
            as at_risk_auc
    from gaps
    inner join diagnosis
        on
            gaps.model_version = diagnosis.model_version and gaps.checkpoint = diagnosis.checkpoint
            and gaps.attribute = diagnosis.attribute and gaps.group_value <> diagnosis.group_value
    where gaps.concern = 1 and diagnosis.at_risk_auc is not null and not diagnosis.is_suppressed
    group by gaps.model_version, gaps.checkpoint, diagnosis.family
)

select
    diagnosis.model_version,
    diagnosis.checkpoint,
    diagnosis.family,
    diagnosis.attribute,
    diagnosis.group_value,
    diagnosis.observed_share,
    diagnosis.reliance,
    diagnosis.at_risk_auc,
    others.at_risk_auc as others_auc,
    diagnosis.is_suppressed
from gaps
inner join diagnosis
    on
        gaps.model_version = diagnosis.model_version and gaps.checkpoint = diagnosis.checkpoint
        and gaps.attribute = diagnosis.attribute and gaps.group_value = diagnosis.group_value
left join others
    on
        gaps.model_version = others.model_version and gaps.checkpoint = others.checkpoint
        and diagnosis.family = others.family
where gaps.concern = 1
