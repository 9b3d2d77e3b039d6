with overrides as (
    {{ ews_input('fairness_overrides') }}
)

select distinct
    model_version,
    attribute,
    group_value,
    approved_by,
    reason,
    expires_on,
    (
        model_version is not null and attribute is not null and group_value is not null
        and approved_by is not null and reason is not null and expires_on is not null
    ) as is_complete,
    -- An override still holds on the day that it expires.
    coalesce(expires_on < {{ ews_as_of() }}, false) as is_expired
from overrides
