-- Every column but the id is audited, and none is a feature.
select
    person_number as student_id,
    gender_code as gender,
    not has_graduate_parent as first_generation
from {{ ref('sis_people') }}
