select
    module_id,
    count(*) as flagged_students
from {{ ref('early_warning', 'ews__predictions') }}
where is_flagged
group by module_id
