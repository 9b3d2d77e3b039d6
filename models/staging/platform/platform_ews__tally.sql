with events as (
    {{ ews_connector('events') }}
),

members as (
    {{ ews_connector('members') }}
),

users as (
    select * from {{ ref('platform_ews__users') }}
),

courses as (
    select distinct course_id from {{ ref('platform_ews__courses') }}
),

places as (
    select distinct course_id, user_id from {{ ref('platform_ews__places') }}
),

seen as (
    select course_id, user_id, left_out, min(read_problem) as read_problem, sum(events) as events, 0 as is_student
    from events
    group by course_id, user_id, left_out

    union all

    select course_id, user_id, null as left_out, null as read_problem, 0 as events, 1 as is_student
    from members
    where is_student
),

people as (
    select
        course_id,
        user_id,
        left_out,
        min(read_problem) as read_problem,
        sum(events) as events,
        -- A download does not say who is a student.
        max(is_student) = 1 or {{ ews_setting('platform') == 'moodle_logs' }} as may_be_student
    from seen
    group by course_id, user_id, left_out
),

judged as (
    select
        people.*,
        users.student_id,
        case
            when people.left_out is not null then people.left_out
            when places.user_id is not null then 'used'
            when not people.may_be_student then 'not_student'
            when courses.course_id is null then 'no_course'
            else 'no_enrolment'
        end as fate
    from people
    left join users on people.user_id = users.user_id
    left join courses on people.course_id = courses.course_id
    left join places on people.course_id = places.course_id and people.user_id = places.user_id
)

select
    course_id,
    fate,
    cast(sum(events) as bigint) as events,
    count(*) as people,
    min(coalesce(read_problem, case when fate = 'no_enrolment' then student_id end)) as example
from judged
group by course_id, fate
