with courses as (
    {{ ews_connector('courses') }}
),

-- A course that is used again has only the dates of its latest term.
used_once as (
    select course_id, min(term_id) as term_id from {{ ref('platform_ews__courses') }}
    group by course_id
    having count(distinct term_id) = 1
),

dates as (
    select
        used_once.term_id,
        courses.starts_on,
        courses.ends_on,
        row_number() over (
            partition by used_once.term_id order by count(*) desc, courses.starts_on asc, courses.ends_on desc
        ) as place
    from used_once
    inner join courses on used_once.course_id = courses.course_id
    where courses.starts_on < courses.ends_on
    group by used_once.term_id, courses.starts_on, courses.ends_on
)

select term_id, starts_on, ends_on from dates
where place = 1
