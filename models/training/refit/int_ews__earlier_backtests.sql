with metrics as (
    {{ ews_stored_rows('ews__model_metrics') }}
)

select metrics.*
from metrics
where metrics.model_version in (select versions.model_version from {{ ref('int_ews__earlier_versions') }} as versions)
