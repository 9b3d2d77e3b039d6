with assign_submission as (
    {{ ews_platform_table('assign_submission') }}
),

events as (
    select * from {{ ref('moodle_ews__events') }}
),

quiz_attempts as (
    {{ ews_platform_table('quiz_attempts') }}
),

work as (
    select * from {{ ref('moodle_ews__work') }}
),

set_work as (
    select * from {{ ref('moodle_ews__set_work') }}
),

-- A later edit overwrites the time of a hand-in, but the log keeps the first.
uploads as (
    select
        work.assessment_id,
        work.team_grouping,
        uploads.userid,
        uploads.groupid,
        least(uploads.timemodified, min(events.traced_at)) as handed_in_at
    from assign_submission as uploads
    inner join work on uploads.assignment = work.instance and work.module = 'assign'
    left join events
        on
            events.trace = 'handed_in' and events.kind = 'other'
            and uploads.id = events.objectid and work.course_id = events.course_id
            and uploads.userid in (0, events.relateduserid, cast(events.user_id as bigint))
    where uploads.status = 'submitted'
    group by work.assessment_id, work.team_grouping, uploads.id, uploads.userid, uploads.groupid, uploads.timemodified
)

select assessment_id, userid, handed_in_at, cast(null as bigint) as seconds_spent from uploads
where team_grouping is null

union

select uploads.assessment_id, set_work.userid, uploads.handed_in_at, null as seconds_spent
from uploads
inner join set_work on uploads.assessment_id = set_work.assessment_id and uploads.groupid = set_work.team
where uploads.userid = 0

union

select
    work.assessment_id,
    attempts.userid,
    attempts.timefinish as handed_in_at,
    attempts.timefinish - nullif(attempts.timestart, 0) as seconds_spent
from quiz_attempts as attempts
inner join work on attempts.quiz = work.instance and work.module = 'quiz'
where attempts.state in ('finished', 'submitted') and coalesce(attempts.preview, 0) = 0
