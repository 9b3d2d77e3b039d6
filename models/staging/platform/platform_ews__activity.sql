{{ config(materialized='view') }}

with events as (
    {{ ews_connector('events') }}
),

places as (
    select * from {{ ref('platform_ews__places') }}
)

select
    places.student_id,
    places.module_id,
    places.term_id,
    cast(events.occurred_on as {{ ews_timestamp() }}) as occurred_at,
    events.kind,
    events.events
from events
inner join places on {{ ews_is_placed('events', 'events.occurred_on') }}
where events.left_out is null
