with assessments as (
    {{ ews_input('assessments') }}
)

select
    assessment_id,
    module_id,
    term_id,
    due_on,
    weight,
    lower(kind) as kind,
    coalesce(max_score, 100) as max_score
from assessments
where assessment_id is not null
