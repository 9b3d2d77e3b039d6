with courses as (
    {{ ews_platform_table('courses') }}
),

terms as (
    {{ ews_platform_table('enrollment_terms') }}
)

select
    {{ ews_id('courses.id') }} as course_id,
    courses.course_code as code,
    courses.course_code as name,
    coalesce(terms.sis_source_id, terms.name, {{ ews_id('courses.enrollment_term_id') }}) as term_id,
    -- A course's own dates only open it early or close it late. Sandboxes have neither.
    {{ ews_utc_date('coalesce(terms.start_at, courses.start_at)') }} as starts_on,
    {{ ews_utc_date('coalesce(terms.end_at, courses.conclude_at)') }} as ends_on,
    coalesce(courses.group_weighting_scheme = 'percent', false) as weighs_groups
from courses
left join terms on courses.enrollment_term_id = terms.id
