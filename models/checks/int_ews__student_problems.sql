with students as (
    {{ ews_input('students') }}
),

attributes as (
    select * from {{ ref('stg_ews__student_attributes') }}
),

enrolled as (
    select distinct student_id, term_id from {{ ref('stg_ews__enrolments') }}
),

persistence as (
    select * from {{ ref('stg_ews__persistence') }}
),

unlisted as (
    select distinct enrolled.student_id
    from enrolled
    left join students on enrolled.student_id = students.student_id
    where students.student_id is null and exists (select 1 from attributes)
),

unmatched as (
    select persistence.*
    from persistence
    left join enrolled on persistence.student_id = enrolled.student_id and persistence.term_id = enrolled.term_id
    where enrolled.student_id is null
)

{{ ews_union([
    ews_problem(
        'students', 'student_id', 'unlisted', ["'Student '", 'student_id', "' is enrolled but not listed, and is audited in the group unknown.'"],
        'Add the missing students, or check that the ids match.', severity='warning'),
    ews_problem(
        'persistence', 'student_id', ews_repeated('persistence', 'student_id, term_id'),
        ["'Student '", 'student_id', "' has duplicate rows for term '", 'term_id', "'.'"], 'Keep one row for each student and term.'),
    ews_problem(
        'persistence', 'student_id', 'unmatched', ["'Student '", 'student_id', "' has no enrolment in term '", 'term_id', "', and is left out.'"],
        'Check that the ids and terms match.', severity='warning'),
]) }}

union all

select
    'students' as input_name,
    attribute as column_name,
    count(*) as rows_affected,
    concat('The column ', attribute, ' looks like a name, an id or free text, so it is not audited.') as example,
    'warning' as severity,
    'Remove it, or put its values into a few groups.' as fix
from attributes
where is_refused
group by attribute
