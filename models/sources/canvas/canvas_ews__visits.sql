with requests as (
    {{ ews_platform_table('web_logs') }}
),

students as (
    select distinct cast(course_id as bigint) as course_id, cast(user_id as bigint) as user_id
    from {{ ref('canvas_ews__members') }}
    where is_student
),

classed as (
    select
        requests.course_id,
        requests.user_id,
        requests.read_problem,
        {{ ews_unix_minute('requests.timestamp') }} as unix_minute,
        case
            when requests.quiz_id is not null or requests.web_application_controller like 'quizzes%' then 'quiz'
            when requests.discussion_id is not null or requests.web_application_controller like 'discussion%'
                then 'forum'
            when requests.web_application_controller in (
                'files', 'file_previews', 'wiki_pages', 'wiki_pages_api', 'context_modules', 'media_objects'
            ) then 'resource'
            when requests.web_application_controller = 'courses' then 'login'
            else 'other'
        end as kind,
        case
            when requests.timestamp is null then 'unreadable'
            when requests.user_id is null then 'system'
            when requests.real_user_id is not null then 'acting_as'
            when requests.course_id is null then 'site'
            when requests.web_application_action in ('ping', 'unread_count', 'activity_stream_summary') then 'polling'
            when students.user_id is null then 'not_student'
        end as left_out
    from requests
    left join students on requests.course_id = students.course_id and requests.user_id = students.user_id
),

narrowed as (
    select
        left_out,
        read_problem,
        unix_minute,
        {%- for column in ['course_id', 'user_id', 'kind'] %}
            case when left_out is null then {{ column }} end as {{ column }},
        {%- endfor %}
        -- Every zone is a whole number of quarter hours from UTC, so these fall on one day wherever they are read.
        case when left_out is null then (unix_minute - unix_minute % 15) * 60 end as began_at
    from classed
)

select
    {{ ews_id('course_id') }} as course_id,
    {{ ews_id('user_id') }} as user_id,
    kind,
    began_at,
    left_out,
    read_problem,
    -- One click makes many requests, so an event is a minute with any.
    case when left_out is null then count(distinct unix_minute) else count(*) end as events
from narrowed
group by course_id, user_id, kind, began_at, left_out, read_problem
