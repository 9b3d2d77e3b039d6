{%- set so_far = 'over (partition by student_id, module_id, term_id order by known_on)' -%}
{%- set share = ews_ratio('sum(points) ' ~ so_far, 'sum(best_points) ' ~ so_far) -%}

with sessions as (
    {{ ews_connector('attendance') }}
),

places as (
    select * from {{ ref('platform_ews__places') }}
),

own as (
    {{ ews_source_input('signals') }}
),

days as (
    select
        places.student_id,
        places.module_id,
        places.term_id,
        sessions.known_on,
        sum(sessions.points) as points,
        sum(sessions.best_points) as best_points
    from sessions
    inner join places on {{ ews_is_placed('sessions', 'sessions.held_on') }}
    where sessions.held_on between places.starts_on and places.ends_on and sessions.best_points > 0
    group by places.student_id, places.module_id, places.term_id, sessions.known_on
)

select student_id, module_id, term_id, known_on, name, value, read_problem, read_problem_column, read_problem_fix
from own

union all

select
    student_id,
    module_id,
    term_id,
    known_on,
    'attendance' as name,
    {{ ews_id('cast(100 * ' ~ share ~ ' as decimal(9, 2))') }} as value,
    null as read_problem,
    null as read_problem_column,
    null as read_problem_fix
from days
where not exists (
    select 1 from own
    where lower(own.name) = 'attendance'
)
