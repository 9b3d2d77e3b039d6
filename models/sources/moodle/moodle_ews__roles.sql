with config as (
    {{ ews_platform_table('config') }}
),

roles as (
    select id, coalesce(archetype, shortname) as archetype from ({{ ews_platform_table('role') }}) as all_roles
),

contexts as (
    {{ ews_platform_table('context') }}
),

assignments as (
    {{ ews_platform_table('role_assignments') }}
),

-- 50 is a course. A role in a category, or in the whole site, holds in every course under it.
held as (
    select contexts.instanceid as courseid, assignments.userid, assignments.roleid, 'course' as place
    from assignments
    inner join contexts on assignments.contextid = contexts.id and contexts.contextlevel = 50

    union all

    select courses.instanceid as courseid, assignments.userid, assignments.roleid, 'above' as place
    from assignments
    inner join contexts on assignments.contextid = contexts.id and contexts.contextlevel < 50
    inner join contexts as courses on courses.contextlevel = 50 and position(contexts.path || '/' in courses.path) = 1

    union all

    select cast(course_id as bigint) as courseid, relateduserid as userid, objectid as roleid, 'log' as place
    from {{ ref('moodle_ews__events') }}
    where trace = 'role_removed' and coalesce(contextlevel, 50) = 50
),

graded_roles as (
    select max(value) as ids from config
),

classed as (
    select
        held.*,
        coalesce(
            position(concat(',', held.roleid, ',') in ',' || replace(graded_roles.ids, ' ', '') || ',') > 0,
            roles.archetype = 'student',
            false
        ) as is_graded,
        roles.archetype in ('teacher', 'editingteacher', 'manager') as is_staff
    from held
    cross join graded_roles
    left join roles on held.roleid = roles.id
)

select
    courseid,
    userid,
    {{ ews_count_if('is_graded') }} > 0 as was_student,
    -- A teacher may add the student role to see the course as students do.
    {{ ews_count_if("is_staff and not is_graded and place = 'course'") }} > 0 as is_staff
from classed
group by courseid, userid
