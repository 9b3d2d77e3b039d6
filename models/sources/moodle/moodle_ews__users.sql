with users as (
    {{ ews_platform_table('user') }}
)

select
    {{ ews_id('id') }} as user_id,
    idnumber as institution_id,
    1 as preference
from users
where idnumber is not null
