{{ config(materialized='incremental') }}

with visits as (
    select * from {{ ref('canvas_ews__visits') }}
    where left_out is null
),

ids as (
    select user_id, min(institution_id) as student_id from {{ ref('canvas_ews__users') }}
    group by user_id
)

select
    visits.course_id,
    visits.user_id,
    visits.kind,
    visits.began_at,
    visits.events,
    -- For `ews erase`, after Canvas has forgotten the user.
    ids.student_id
from visits
left join ids on visits.user_id = ids.user_id
where {{ ews_not_yet_stored('visits', ['course_id', 'user_id', 'kind', 'began_at', 'events']) }}
