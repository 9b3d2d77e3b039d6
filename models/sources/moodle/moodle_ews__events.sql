{%- set kinds = {
    'course_viewed': 'login', 'mod_resource': 'resource', 'mod_page': 'resource', 'mod_book': 'resource',
    'mod_url': 'resource', 'mod_folder': 'resource', 'mod_quiz': 'quiz', 'mod_forum': 'forum', 'mod_hsuforum': 'forum',
} -%}
{#- The only record of what Moodle has since deleted or overwritten. -#}
{%- set traces = {
    'user_enrolment_deleted': 'unenrolled', 'role_unassigned': 'role_removed',
    'group_member_removed': 'group_left', 'assessable_submitted': 'handed_in',
} -%}
{%- set kept = ['timecreated', 'contextlevel', 'objectid', 'relateduserid', 'other'] -%}
{#- A deleted enrolment is JSON or serialised PHP, with its numbers quoted or bare. -#}
{%- set its_number = '[^a-z0-9](?:[^a-z0-9]*s:[0-9]+:|[^a-z0-9]*i:)?[^a-z0-9,]*([0-9]{1,12})' -%}

with log_rows as (
    {{ ews_platform_table('logstore_standard_log') }}
),

classed as (
    select
        *,
        {{ ews_first_held('eventname', kinds) }} as kind,
        {{ ews_first_held('eventname', traces) }} as trace,
        case
            when coalesce(timecreated, 0) <= 0 then 'unreadable'
            when coalesce(userid, 0) <= 0 or origin in ('cli', 'restore') then 'system'
            when realuserid > 0 then 'acting_as'
            when anonymous = 1 then 'anonymous'
            when coalesce(courseid, 0) <= 0 then 'site'
        end as left_out
    from log_rows
),

narrowed as (
    select
        courseid,
        kind,
        trace,
        left_out,
        read_problem,
        {%- for column in kept %}
            case when trace is not null then {{ column }} end as {{ column }},
        {%- endfor %}
        case when coalesce(left_out, '') <> 'anonymous' then userid end as userid,
        {{ ews_unix_date('timecreated') }} as occurred_on
    from classed
),

-- The only scan of the log.
days as (
    select
        *,
        count(*) as events
    from narrowed
    group by
        courseid, kind, trace, left_out, read_problem, userid, occurred_on,
        timecreated, contextlevel, objectid, relateduserid, other
)

select
    {{ ews_id('courseid') }} as course_id,
    {{ ews_id('userid') }} as user_id,
    occurred_on,
    coalesce(kind, 'other') as kind,
    events,
    left_out,
    read_problem,
    trace,
    timecreated as traced_at,
    contextlevel,
    objectid,
    {%- for field in ['status', 'timestart', 'timeend', 'timecreated', 'timemodified'] %}
        {{ ews_number_in('other', field ~ its_number) }} as deleted_{{ field }},
    {%- endfor %}
    relateduserid
from days
