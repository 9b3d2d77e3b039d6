with taken as (
    select distinct
        programme_id,
        module_id
    from {{ ref('int_ews__point_features') }}
),

shared as (
    select
        programme_id,
        count(*) over (partition by module_id) > 1 as is_shared
    from taken
)

select
    programme_id,
    count(*) as modules,
    {{ ews_ratio(ews_count_if('is_shared'), 'count(*)') }} as overlap,
    {{ ews_is_one_of('programme_id', ews_setting('model').get('own_model_programmes', [])) }} as has_own_model
from shared
group by programme_id
