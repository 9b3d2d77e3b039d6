with events as (
    {{ ews_connector('events') }}
),

members as (
    {{ ews_connector('members') }}
),

given as (
    {{ ews_source_input('courses') }}
),

-- A course's id is a number, except for a download, whose name may be written in another case.
spellings as (
    select distinct course_id from events
),

chosen as (
    select coalesce(spellings.course_id, given.course_id) as course_id, given.module_id, given.term_id
    from given
    left join spellings on lower(given.course_id) = lower(spellings.course_id)

    union

    select course_id, module_id, term_id from {{ ref('platform_ews__guesses') }}
    where not exists (select 1 from given)
),

moves as (
    select distinct course_id, home_course_id from members
    where course_id <> home_course_id
),

uses as (
    select course_id, module_id, term_id, true as is_own from chosen

    union all

    -- A cross-listed section takes its module with it to the course where it is taught.
    select moves.course_id, chosen.module_id, chosen.term_id, false as is_own
    from moves
    inner join chosen on moves.home_course_id = chosen.course_id
)

select
    course_id,
    min(module_id) as module_id,
    min(term_id) as term_id,
    {{ ews_count_if('is_own') }} > 0 as is_own
from uses
where course_id is not null and module_id is not null and term_id is not null
group by course_id, lower(module_id), lower(term_id)
