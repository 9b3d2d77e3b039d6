with audits as (
    select * from {{ ref('int_ews__judged_audits') }}
    where kind = 'whole' and scope = 'pooled'
)

select
    model_version,
    checkpoint,
    case when capacity > 0 then 'cut_worklist' when capacity < 0 then 'this_week' else 'flags' end as list_name,
    at_risk_outcomes,
    flag_rate as listed_share,
    recall as at_risk_recall,
    at_risk_precision,
    is_suppressed
from audits
