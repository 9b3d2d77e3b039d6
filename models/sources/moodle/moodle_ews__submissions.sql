with all_marks as (
    select * from {{ ref('moodle_ews__marks') }}
),

hand_ins as (
    select * from {{ ref('moodle_ews__hand_ins') }}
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
