with results as (
    select * from {{ ref('oulad_ews__raw_student_info') }}
),

registrations as (
    select * from {{ ref('oulad_ews__raw_student_registration') }}
),

courses as (
    select * from {{ ref('oulad_ews__raw_courses') }}
)

select
    coalesce(results.id_student, registrations.id_student) as student_id,
    coalesce(results.code_module, registrations.code_module) as module_id,
    coalesce(results.code_presentation, registrations.code_presentation) as term_id,
    results.code_module as programme_id,
    -- The file repeats the student's total for the term on each of their modules.
    results.studied_credits / count(*) over (partition by results.id_student, results.code_presentation) as credits,
    results.num_of_prev_attempts as prior_attempts,
    {{ ews_oulad_date('registrations.code_presentation', 'registrations.date_registration') }} as enrolled_on,
    {{ ews_oulad_date('registrations.code_presentation', 'registrations.date_unregistration') }} as withdrawn_on,
    results.final_result as final_grade,
    {{ ews_oulad_date('courses.code_presentation', 'courses.module_presentation_length') }} as result_known_on,
    coalesce(results.read_problem, registrations.read_problem) as read_problem,
    coalesce(results.read_problem_column, registrations.read_problem_column) as read_problem_column,
    coalesce(results.read_problem_fix, registrations.read_problem_fix) as read_problem_fix
from results
-- A full join keeps the row that says that either file is missing.
full join registrations
    on
        results.id_student = registrations.id_student
        and results.code_module = registrations.code_module
        and results.code_presentation = registrations.code_presentation
left join courses
    on
        results.code_module = courses.code_module
        and results.code_presentation = courses.code_presentation
