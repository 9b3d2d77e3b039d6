with assessments as (
    select * from {{ ref('oulad_ews__raw_assessments') }}
)

select
    assessments.id_assessment as assessment_id,
    assessments.code_module as module_id,
    assessments.code_presentation as term_id,
    case assessments.assessment_type
        when 'CMA' then 'quiz'
        when 'TMA' then 'assignment'
        else lower(assessments.assessment_type)
    end as kind,
    {{ ews_oulad_date('assessments.code_presentation', 'assessments.date') }} as due_on,
    assessments.weight,
    {{ ews_read_problems('assessments') }}
from assessments
