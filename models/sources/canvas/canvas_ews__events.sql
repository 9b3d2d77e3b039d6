-- A quarter hour at the edge of one night's log is stored again when more of it is seen.
with visits as (
    select course_id, user_id, kind, {{ ews_unix_date('began_at') }} as occurred_on, max(events) as events
    from {{ ref('stored_ews__canvas_visits') }}
    group by course_id, user_id, kind, began_at
)

select
    course_id,
    user_id,
    occurred_on,
    kind,
    cast(sum(events) as bigint) as events,
    cast(null as {{ ews_text() }}) as left_out,
    cast(null as {{ ews_text() }}) as read_problem
from visits
group by course_id, user_id, occurred_on, kind

union all

select course_id, user_id, null as occurred_on, kind, events, left_out, read_problem
from {{ ref('canvas_ews__visits') }}
where left_out is not null
