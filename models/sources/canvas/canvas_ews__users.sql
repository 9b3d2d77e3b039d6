with enrolments as (
    {{ ews_platform_table('enrollments') }}
),

logins as (
    {{ ews_platform_table('pseudonyms') }}
),

imported as (
    select distinct sis_pseudonym_id from enrolments
)

select
    {{ ews_id('logins.user_id') }} as user_id,
    logins.sis_user_id as institution_id,
    -- A user can have several logins. The one that the records system enrolled them under comes first.
    case when imported.sis_pseudonym_id is not null then 0 else 2 end
    + case when logins.workflow_state = 'deleted' then 2 else 1 end as preference
from logins
left join imported on logins.id = imported.sis_pseudonym_id
where logins.sis_user_id is not null
