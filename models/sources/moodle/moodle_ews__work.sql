with course_modules as (
    {{ ews_platform_table('course_modules') }}
),

modules as (
    {{ ews_platform_table('modules') }}
),

weights as (
    select * from {{ ref('moodle_ews__weights') }}
),

timed as (
    select
        'assign' as module,
        id as instance,
        course,
        grade,
        coalesce(nullif(duedate, 0), nullif(cutoffdate, 0)) as due_at,
        false as has_due_date,
        case when teamsubmission = 1 then coalesce(teamsubmissiongroupingid, 0) end as team_grouping
    from ({{ ews_platform_table('assign') }}) as assignments

    union all

    select
        'quiz' as module,
        id as instance,
        course,
        grade,
        coalesce(nullif(duedate, 0), nullif(timeclose, 0)) as due_at,
        coalesce(duedate > 0, false) as has_due_date,
        null as team_grouping
    from ({{ ews_platform_table('quiz') }}) as quizzes
),

-- Items from 1000 up rate an outcome. Attendance is a signal, and not work.
items as (
    select * from ({{ ews_platform_table('grade_items') }}) as grade_items
    where
        itemtype in ('mod', 'manual') and coalesce(gradetype, 1) in (1, 2)
        and coalesce(itemnumber, 0) < 1000 and coalesce(itemmodule, '') <> 'attendance'
),

activities as (
    select
        course_modules.*,
        modules.name
    from course_modules
    inner join modules on course_modules.module = modules.id
),

pieces as (
    select
        coalesce(timed.module || '-' || {{ ews_id('timed.instance') }}, 'item-' || {{ ews_id('items.id') }})
            as assessment_id,
        coalesce(timed.course, items.courseid) as courseid,
        coalesce(timed.module, items.itemmodule) as module,
        coalesce(timed.instance, items.iteminstance) as instance,
        items.id as itemid,
        coalesce(items.grademax - case when items.gradetype = 2 then 1 else 0 end, greatest(timed.grade, 0))
            as max_score,
        timed.due_at,
        timed.has_due_date,
        timed.team_grouping
    from timed
    full join items on timed.module = items.itemmodule and timed.instance = items.iteminstance
)

select
    pieces.*,
    {{ ews_id('pieces.courseid') }} as course_id,
    case when pieces.module = 'quiz' then 'quiz' else 'assignment' end as kind,
    {{ ews_unix_date('pieces.due_at') }} as due_on,
    weights.weight,
    activities.availability,
    coalesce(activities.visible = 0, false) as is_hidden,
    -- Work behind a date, or behind other work, is still everyone's.
    coalesce(activities.availability like '%"group%' or activities.availability = 'profile', false) as is_for_some
from pieces
left join weights on pieces.itemid = weights.itemid
left join activities on pieces.module = activities.name and pieces.instance = activities.instance
where coalesce(activities.deletioninprogress, 0) = 0
