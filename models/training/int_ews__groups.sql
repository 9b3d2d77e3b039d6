with attributes as (
    select * from {{ ref('stg_ews__student_attributes') }}
    where not is_refused
),

students as (
    select distinct
        student_key,
        student_id
    from {{ ref('int_ews__spells') }}
),

recorded as (
    select distinct attribute from attributes
    where group_value <> 'unknown'
)

select
    students.student_key,
    students.student_id,
    recorded.attribute,
    coalesce(attributes.group_value, 'unknown') as group_value
from students
cross join recorded
left join attributes
    on students.student_id = attributes.student_id and recorded.attribute = attributes.attribute
