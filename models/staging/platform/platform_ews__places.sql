{%- set in_order = 'over (partition by course_id, user_id order by starts_on, term_id)' -%}

with all_enrolments as (
    {{ ews_input('enrolments') }}
),

aliases as (
    select * from {{ ref('stg_ews__student_aliases') }}
),

courses as (
    select * from {{ ref('platform_ews__courses') }}
),

users as (
    select * from {{ ref('platform_ews__users') }}
),

terms as (
    select * from {{ ref('stg_ews__terms') }}
),

enrolments as (
    select distinct
        lower(coalesce(aliases.student_id, enrolments.student_id)) as student_id,
        lower(enrolments.module_id) as module_id,
        lower(enrolments.term_id) as term_id
    from all_enrolments as enrolments
    left join aliases on lower(enrolments.student_id) = lower(aliases.alias_id)
),

-- The enrolments say who is a student, and which module of a cross-listed course is theirs.
places as (
    select distinct
        courses.course_id,
        users.user_id,
        users.student_id,
        courses.module_id,
        courses.term_id,
        terms.starts_on,
        terms.ends_on
    from courses
    inner join enrolments
        on lower(courses.module_id) = enrolments.module_id and lower(courses.term_id) = enrolments.term_id
    inner join users on enrolments.student_id = lower(users.student_id)
    inner join terms on enrolments.term_id = lower(terms.term_id)
),

-- For a student who takes a course again, the new term begins four weeks early, or as the last one ends.
runs as (
    select
        *,
        case
            when lag(ends_on) {{ in_order }} is null then cast('1900-01-01' as date)
            else least(starts_on, greatest(
                {{ ews_add_days('starts_on', -28) }}, {{ ews_add_days('lag(ends_on) ' ~ in_order, 1) }}
            ))
        end as from_on
    from (select distinct course_id, user_id, term_id, starts_on, ends_on from places) as terms
),

spans as (
    select *, coalesce(lead(from_on) {{ in_order }}, cast('2999-01-01' as date)) as until_on from runs
)

select
    places.*,
    spans.from_on,
    spans.until_on
from places
inner join spans
    on places.course_id = spans.course_id and places.user_id = spans.user_id and places.term_id = spans.term_id
