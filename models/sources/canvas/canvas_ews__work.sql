with courses as (
    select * from {{ ref('canvas_ews__courses') }}
),

work_groups as (
    {{ ews_platform_table('assignment_groups') }}
),

assignments as (
    select
        *,
        case when omit_from_final_grade then 0 else coalesce(points_possible, 0) end as points
    from ({{ ews_platform_table('assignments') }}) as assignments
    -- A discussion's checkpoints are assignments too, and their parent has the sum of their marks.
    where
        workflow_state = 'published' and parent_assignment_id is null and coalesce(grading_type, '') <> 'not_graded'
        and position('not_graded' in coalesce(submission_types, '')) = 0
        and position('wiki_page' in coalesce(submission_types, '')) = 0
),

new_quizzes as (
    select distinct assignment_id from ({{ ews_platform_table('submissions') }}) as submissions
    where cached_quiz_lti
)

select
    {{ ews_id('assignments.id') }} as assessment_id,
    courses.course_id,
    case
        when position('online_quiz' in assignments.submission_types) > 0 or new_quizzes.assignment_id is not null
            then 'quiz'
        else 'assignment'
    end as kind,
    {{ ews_utc_date('assignments.due_at') }} as due_on,
    case
        when courses.weighs_groups and work_groups.group_weight is not null and assignments.points > 0
            then
                work_groups.group_weight * assignments.points
                / sum(assignments.points) over (partition by assignments.assignment_group_id)
        else assignments.points
    end as weight,
    coalesce(assignments.points_possible, 0) as max_score,
    false as is_hidden,
    coalesce(assignments.only_visible_to_overrides, false) as is_for_some
from assignments
inner join courses on {{ ews_id('assignments.context_id') }} = courses.course_id
left join new_quizzes on assignments.id = new_quizzes.assignment_id
left join work_groups
    on assignments.assignment_group_id = work_groups.id
