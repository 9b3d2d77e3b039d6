{%- set prefix = ews_literal((ews_setting('platform') | string).removesuffix('_logs') ~ '-') -%}

with enrolments as (
    {{ ews_source_input('enrolments') }}
),

members as (
    {{ ews_connector('members') }}
),

events as (
    {{ ews_connector('events') }}
),

ids as (
    {{ ews_connector('users') }}
),

aliases as (
    select lower(alias_id) as alias_id, min(student_id) as student_id from {{ ref('stg_ews__student_aliases') }}
    group by lower(alias_id)
),

registered as (
    select distinct lower(coalesce(aliases.student_id, enrolments.student_id)) as student_id
    from enrolments
    left join aliases on lower(enrolments.student_id) = aliases.alias_id
),

users as (
    select user_id from members
    union
    select user_id from events
    where left_out is null
),

candidates as (
    select ids.user_id, coalesce(aliases.student_id, ids.institution_id) as student_id, ids.preference
    from ids
    left join aliases on lower(ids.institution_id) = aliases.alias_id
    {%- for alias in [prefix ~ ' || users.user_id', 'users.user_id'] %}

        union all

        select users.user_id, aliases.student_id, {{ 10 * loop.index }} as preference
        from users
        inner join aliases on {{ alias }} = aliases.alias_id
    {%- endfor %}
),

ranked as (
    select
        candidates.*,
        row_number() over (
            partition by candidates.user_id
            order by (registered.student_id is null) asc, candidates.preference asc, candidates.student_id asc
        ) as place
    from candidates
    left join registered on lower(candidates.student_id) = registered.student_id
)

select
    users.user_id,
    -- User 412 is not the student 412, unless the platform's ids are the only ones that there are.
    coalesce(
        ranked.student_id,
        case when exists (select 1 from candidates) then {{ prefix }} else '' end || users.user_id
    ) as student_id
from users
left join ranked on users.user_id = ranked.user_id and ranked.place = 1
