{%- set is_named = "position(concat('\"type\":\"%s\",\"id\":', memberships.%sid, '}') in work.availability) > 0" -%}

with assign_overrides as (
    {{ ews_platform_table('assign_overrides') }}
),

quiz_overrides as (
    {{ ews_platform_table('quiz_overrides') }}
),

extensions as (
    {{ ews_platform_table('assign_user_flags') }}
),

work as (
    select * from {{ ref('moodle_ews__work') }}
    where module in ('assign', 'quiz')
),

memberships as (
    select * from {{ ref('moodle_ews__groups') }}
),

members as (
    select course_id, cast(user_id as bigint) as userid, min(seconds_behind) as seconds_behind
    from {{ ref('moodle_ews__members') }}
    group by course_id, user_id
),

overrides as (
    select work.assessment_id, given.userid, given.groupid, given.duedate as due_at, given.sortorder as place
    from assign_overrides as given
    inner join work on given.assignid = work.instance and work.module = 'assign'

    union all

    -- Among a quiz's groups the latest date wins, and 0, for none, beats them all.
    select assessment_id, userid, groupid, due_at, -coalesce(nullif(due_at, 0), {{ 2 ** 40 }}) as place
    from (
        select
            work.assessment_id,
            given.userid,
            given.groupid,
            case when work.has_due_date then given.duedate else given.timeclose end as due_at
        from quiz_overrides as given
        inner join work on given.quiz = work.instance and work.module = 'quiz'
    ) as quiz_overrides
    where due_at is not null
),

-- A personal override beats any group's. An assignment's can leave the date null, and so keep the class's.
ranked as (
    select
        overrides.assessment_id,
        overrides.due_at,
        coalesce(memberships.userid, overrides.userid) as userid,
        row_number() over (
            partition by overrides.assessment_id, coalesce(memberships.userid, overrides.userid)
            order by (memberships.userid is not null) asc, overrides.place asc, overrides.due_at desc
        ) as precedence
    from overrides
    left join memberships on overrides.groupid = memberships.groupid
),

in_groups as (
    select
        work.assessment_id,
        memberships.userid,
        {%- set in_grouping = 'work.team_grouping in (0, memberships.groupingid)' %}
        count(distinct case when {{ in_grouping }} then memberships.groupid end) as teams,
        min(case when {{ in_grouping }} then memberships.groupid end) as team,
        {{ ews_count_if(
            is_named % ('group', 'group') ~ ' or ' ~ is_named % ('grouping', 'grouping')
            ~ " or position('\"type\":\"group\"}' in work.availability) > 0"
        ) }} > 0 as is_named
    from work
    inner join memberships on work.courseid = memberships.courseid
    where work.team_grouping is not null or work.is_for_some
    group by work.assessment_id, memberships.userid
)

select
    work.assessment_id,
    members.userid,
    -- Somebody in no group, or in several, hands in with the default group, 0.
    case when work.team_grouping is not null then case when in_groups.teams = 1 then in_groups.team else 0 end end
        as team,
    not work.is_for_some or (
        work.availability <> 'profile' and coalesce(in_groups.is_named, false) <> (work.availability like '{"op":"!%')
    ) as is_owed,
    coalesce(
        nullif(extensions.extensionduedate, 0),
        ranked.due_at,
        work.due_at + case when work.module = 'assign' then coalesce(members.seconds_behind, 0) else 0 end
    ) as due_at
from work
inner join members on work.course_id = members.course_id
left join in_groups on work.assessment_id = in_groups.assessment_id and members.userid = in_groups.userid
left join ranked
    on work.assessment_id = ranked.assessment_id and members.userid = ranked.userid and ranked.precedence = 1
left join extensions
    on work.module = 'assign' and work.instance = extensions.assignment and members.userid = extensions.userid
