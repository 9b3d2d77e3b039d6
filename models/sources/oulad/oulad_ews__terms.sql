with courses as (
    select * from {{ ref('oulad_ews__raw_courses') }}
)

select
    courses.code_presentation as term_id,
    {{ ews_oulad_date('courses.code_presentation', 0) }} as starts_on,
    {{ ews_oulad_date('courses.code_presentation', 'max(courses.module_presentation_length)') }} as ends_on,
    {{ ews_read_problems('courses') }}
from courses
group by courses.code_presentation, {{ ews_read_problems('courses') }}
