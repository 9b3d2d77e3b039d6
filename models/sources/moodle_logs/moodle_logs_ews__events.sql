with courses as (
    {{ ews_source_input('courses') }}
),

log_rows as (
    select * from {{ ref('platform_ews__log_files') }}
),

uses as (
    select lower(course_id) as course_id, {{ ews_join_text("concat(module_id, ' ', term_id)") }} as used_for
    from courses
    group by lower(course_id)
),

-- Within a file, rows that look alike are real repeats. Across two downloads of a course, they are an overlap.
numbered as (
    select
        log_rows.*,
        coalesce(uses.used_for, log_rows.course_id) as used_for,
        row_number() over (
            partition by log_rows.file_number, log_rows.occurred_at, log_rows.row_hash order by log_rows.user_id
        ) as occurrence
    from log_rows
    left join uses on lower(log_rows.course_id) = uses.course_id
),

classed as (
    select
        course_id,
        user_id,
        kind,
        read_problem,
        cast(occurred_at as date) as occurred_on,
        case
            when occurred_at is null then 'unreadable'
            when file_number > min(file_number) over (partition by used_for, occurred_at, row_hash, occurrence)
                then 'overlap'
            when user_id in ('0', '-1') or origin in ('cli', 'restore') then 'system'
            when user_id is null then 'no_user'
            when is_acting_as then 'acting_as'
        end as left_out
    from numbered
)

select
    *,
    count(*) as events
from classed
group by course_id, user_id, kind, read_problem, occurred_on, left_out
