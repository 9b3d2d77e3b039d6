with metrics as (
    select * from {{ ref('ews__model_metrics') }}
),

live_metrics as (
    select * from {{ ref('ews__live_metrics') }}
),

drift as (
    select * from {{ ref('ews__drift') }}
),

remedies as (
    select * from {{ ref('ews__remedies') }}
),

audit as (
    select * from {{ ref('ews__fairness_audit') }}
),

-- The cells that share an `attribute` add up to a total that may be shown.
cells as (
    select
        'ews__model_metrics' as table_name, model_version, checkpoint, fold as term_id, '' as subject,
        case when fold = 'pooled' then 'pooled' else 'terms' end as attribute, fold as group_value,
        at_risk_outcomes as outcomes
    from metrics
    union all
    select
        'ews__live_metrics' as table_name, '' as model_version, checkpoint, term_id, '' as subject,
        'terms' as attribute, term_id as group_value, at_risk_outcomes as outcomes
    from live_metrics
    union all
    select
        'ews__drift' as table_name, '' as model_version, checkpoint, term_id, subject,
        term_id as attribute, subject as group_value, expected_at_risk as outcomes
    from drift
    where measure = 'expected_at_risk'
),

marked as (
    {{ ews_suppressed_cells(
        'cells', by=['table_name', 'model_version', 'checkpoint'],
        min_cell_size=ews_setting('min_cell_size'), size='outcomes'
    ) }}
)

select table_name, model_version, checkpoint, term_id, subject
from marked
where is_suppressed

union

select
    'ews__remedies' as table_name, remedies.model_version, remedies.checkpoint,
    remedies.fold as term_id, remedies.remedy as subject
from remedies
inner join audit
    on
        remedies.model_version = audit.model_version
        and remedies.attribute = audit.attribute and remedies.group_value = audit.group_value
where audit.is_suppressed
