with predictions as (
    select * from {{ ref('ews__predictions') }}
),

reasons as (
    select * from {{ ref('ews__prediction_reasons') }}
    where reason_rank = 1
),

history as (
    select * from {{ ref('ews__prediction_history') }}
    where as_of_date < (select max(predictions.as_of_date) from predictions)
),

flagged_last_time as (
    select distinct
        student_id,
        term_id
    from history
    where is_flagged and as_of_date = (select max(earlier.as_of_date) from history as earlier)
),

students as (
    {{ ews_ranked_students('predictions') }}
)

select
    students.student_id,
    students.programme_id,
    students.study_mode,
    cast(students.worklist_rank as bigint) as worklist_rank,
    students.is_no_contact,
    students.is_flagged and flagged_last_time.student_id is null as is_newly_flagged,
    students.modules,
    students.flagged_modules,
    students.module_id,
    students.term_id,
    students.p_at_risk,
    reasons.reason,
    students.as_of_date
from students
left join flagged_last_time
    on students.student_id = flagged_last_time.student_id and students.term_id = flagged_last_time.term_id
left join reasons
    on
        students.student_id = reasons.student_id
        and students.module_id = reasons.module_id
        and students.term_id = reasons.term_id
{%- if ews_setting('worklist_capacity') %}
    where students.worklist_rank <= {{ ews_setting('worklist_capacity') }}
{%- endif %}
