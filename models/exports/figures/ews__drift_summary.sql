with drift as (
    select * from {{ ref('ews__drift') }}
)

select
    measure,
    count(*) as compared,
    {{ ews_count_if('is_drifting') }} as drifting,
    max(effect_size) as largest_effect_size
from drift
group by measure
