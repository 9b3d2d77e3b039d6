with all_marks as (
    select * from {{ ref('moodle_ews__marks') }}
),

assign_submission as (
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

marks as (
    select
        marks.*,
        work.assessment_id
    from all_marks as marks
    inner join work on marks.itemid = work.itemid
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
),

hand_ins as (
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
),

-- A mark is for the last hand-in before it. With none, it is for one whose time is lost, or for work on paper.
marked as (
    select
        marks.assessment_id,
        marks.userid,
        marks.score,
        marks.released_at,
        case
            when marks.score is not null then coalesce(
                max(case when hand_ins.handed_in_at <= marks.released_at then hand_ins.handed_in_at end),
                case when marks.score > 0 then min(hand_ins.handed_in_at) end
            )
        end as handed_in_at
    from marks
    left join hand_ins on marks.assessment_id = hand_ins.assessment_id and marks.userid = hand_ins.userid
    group by marks.assessment_id, marks.userid, marks.score, marks.released_at
),

attempts as (
    select
        coalesce(hand_ins.assessment_id, marked.assessment_id) as assessment_id,
        coalesce(hand_ins.userid, marked.userid) as userid,
        hand_ins.handed_in_at,
        hand_ins.seconds_spent,
        marked.released_at,
        marked.score,
        marked.userid is not null and marked.score is null as is_excused
    from hand_ins
    full join marked
        on
            hand_ins.assessment_id = marked.assessment_id and hand_ins.userid = marked.userid
            and hand_ins.handed_in_at = marked.handed_in_at
)

select
    work.assessment_id,
    work.course_id,
    {{ ews_id('coalesce(attempts.userid, set_work.userid)') }} as user_id,
    {{ ews_unix_time('attempts.handed_in_at') }} as submitted_at,
    {{ ews_unix_time('attempts.released_at') }} as marked_at,
    attempts.score,
    attempts.seconds_spent,
    case when attempts.is_excused then 'excused' end as status,
    case when set_work.is_owed then {{ ews_unix_date('set_work.due_at') }} end as due_on,
    coalesce(set_work.is_owed and set_work.due_at = 0, false) as has_no_deadline
from attempts
full join set_work on attempts.assessment_id = set_work.assessment_id and attempts.userid = set_work.userid
inner join work on coalesce(attempts.assessment_id, set_work.assessment_id) = work.assessment_id
