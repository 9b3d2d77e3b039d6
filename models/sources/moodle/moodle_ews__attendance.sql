with entries as (
    {{ ews_platform_table('attendance_log') }}
),

sessions as (
    {{ ews_platform_table('attendance_sessions') }}
),

registers as (
    {{ ews_platform_table('attendance') }}
),

courses as (
    select * from {{ ref('moodle_ews__courses') }}
),

statuses as (
    {{ ews_platform_table('attendance_statuses') }}
),

-- Each register has its own letters and points, so a session is out of the best that it offers.
best as (
    select attendanceid, coalesce(setnumber, 0) as setnumber, max(grade) as points
    from statuses
    where coalesce(visible, 1) = 1 and coalesce(deleted, 0) = 0
    group by attendanceid, coalesce(setnumber, 0)
)

-- A student with no row for a session was not absent from it.
select
    courses.course_id,
    {{ ews_id('entries.studentid') }} as user_id,
    {{ ews_unix_date('sessions.sessdate') }} as held_on,
    {{ ews_unix_date('greatest(sessions.sessdate, entries.timetaken)') }} as known_on,
    statuses.grade as points,
    best.points as best_points
from entries
inner join sessions on entries.sessionid = sessions.id
inner join registers on sessions.attendanceid = registers.id
inner join courses on {{ ews_id('registers.course') }} = courses.course_id
inner join statuses on entries.statusid = statuses.id
inner join best on sessions.attendanceid = best.attendanceid and coalesce(sessions.statusset, 0) = best.setnumber
where coalesce(sessions.lasttaken, 1) <> 0 and coalesce(statuses.deleted, 0) = 0
