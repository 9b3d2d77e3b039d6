with advisers as (
    {{ ews_matched_input('advisers') }}
)

select
    student_id,
    term_id,
    min(adviser_id) as adviser_id,
    count(distinct adviser_id) as advisers
from advisers
where adviser_id is not null
group by student_id, term_id
