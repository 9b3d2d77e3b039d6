with alerts as (
    select topic, model_version, message from {{ ref('int_ews__gate_alerts') }}
    union
    select topic, model_version, message from {{ ref('int_ews__audit_alerts') }}
    union
    select topic, model_version, message from {{ ref('int_ews__override_alerts') }}
    union
    select topic, null as model_version, message from {{ ref('int_ews__gap_alerts') }}
    union
    select topic, null as model_version, message from {{ ref('int_ews__data_alerts') }}
)

select
    topic,
    case when topic = 'gate' then 'error' else 'warning' end as severity,
    model_version,
    message,
    {{ ews_as_of() }} as as_of_date
from alerts
