with hand_ins as (
    {{ ews_platform_table('assign_submission') }}
),

work as (
    select * from {{ ref('moodle_ews__work') }}
),

events as (
    select * from {{ ref('moodle_ews__events') }}
),

members as (
    select * from {{ ref('moodle_ews__members') }}
),

groupings as (
    {{ ews_platform_table('groupings_groups') }}
),

groups_in_courses as (
    select id as groupid, courseid from ({{ ews_platform_table('groups') }}) as groups

    union

    select hand_ins.groupid, work.courseid
    from hand_ins
    inner join work on hand_ins.assignment = work.instance and work.module = 'assign'
),

memberships as (
    select groupid, userid from ({{ ews_platform_table('groups_members') }}) as groups_members

    union

    -- Unenrolling takes a student out of their groups, in the same request.
    select events.objectid as groupid, events.relateduserid as userid
    from events
    inner join members
        on events.course_id = members.course_id and {{ ews_id('events.relateduserid') }} = members.user_id
    where events.trace = 'group_left' and abs(events.traced_at - members.removed_at) <= 60
)

select
    memberships.groupid,
    memberships.userid,
    groups_in_courses.courseid,
    groupings.groupingid
from memberships
left join groups_in_courses on memberships.groupid = groups_in_courses.groupid
left join groupings on memberships.groupid = groupings.groupid
