with subjects as (
    select * from {{ ref('int_ews__audit_subjects') }}
),

audited as (
    {{ ews_stored_rows('stored_ews__audits') }}
)

select subjects.*
from subjects
left join audited
    on
        subjects.model_version = audited.model_version
        -- In format 1, a version had one checkpoint, and its audits did not name it.
        and subjects.checkpoint = coalesce(audited.checkpoint, subjects.checkpoint)
        and subjects.audit_number = audited.audit_number
        and subjects.capacity = audited.capacity
        and subjects.attribute = audited.attribute
where audited.attribute is null
