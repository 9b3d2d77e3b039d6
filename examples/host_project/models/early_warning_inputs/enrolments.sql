select
    person_number as student_id,
    unit_code as module_id,
    period_number as term_id,
    mark as final_mark,
    grade_code as final_grade
from {{ ref('sis_registrations') }}
