with students as (
    select * from {{ ref('int_ews__caseloads') }}
    where is_on_worklist
),

reasons as (
    select * from {{ ref('ews__prediction_reasons') }}
    where reason_rank = 1
),

features as (
    select * from {{ ref('ews__current_features') }}
)

select
    students.student_id,
    students.programme_id,
    students.study_mode,
    cast(students.worklist_rank as bigint) as worklist_rank,
    students.is_no_contact,
    students.is_newly_flagged,
    students.modules,
    students.flagged_modules,
    students.module_id,
    students.term_id,
    students.p_at_risk,
    coalesce(reasons.reason, 'Nothing about this student stands out') as reason,
    students.as_of_date,
    students.adviser_id,
    students.priority,
    -- A score can fall because classmates have gone quiet too. Nobody gets better by staying away.
    case when students.change = 'better' and features.days_since_active >= 7 then 'same' else students.change end
        as change,
    students.first_flagged_on,
    students.last_contacted_on,
    cast(features.days_since_active as integer) as days_since_active,
    students.evidence_through
from students
left join reasons
    on
        students.student_id = reasons.student_id and students.module_id = reasons.module_id
        and students.term_id = reasons.term_id
left join features
    on
        students.student_id = features.student_id and students.module_id = features.module_id
        and students.term_id = features.term_id
