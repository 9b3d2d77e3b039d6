with scores as (
    {{ ews_platform_table('scores') }}
),

submissions as (
    {{ ews_platform_table('submissions') }}
),

assignments as (
    {{ ews_platform_table('assignments') }}
),

enrolments as (
    {{ ews_platform_table('enrollments') }}
),

sections as (
    {{ ews_platform_table('course_sections') }}
),

-- `final_score` counts missed work as zero, and leaves out marks that are not posted.
totals as (
    select enrollment_id, max(coalesce(override_score, final_score)) as total
    from scores
    where course_score
    group by enrollment_id
),

last_marks as (
    select assignments.context_id as course_id, submissions.user_id, max(submissions.posted_at) as posted_at
    from submissions
    inner join assignments on submissions.assignment_id = assignments.id
    group by assignments.context_id, submissions.user_id
),

dated as (
    select
        *,
        -- Canvas keeps no date of leaving. The row's last change is the nearest thing.
        case when workflow_state in ('deleted', 'inactive') then updated_at end as left_at,
        case when workflow_state = 'completed' then completed_at end as closed_at
    from enrolments
    where workflow_state <> 'rejected'
)

select
    {{ ews_id('dated.course_id') }} as course_id,
    {{ ews_id('coalesce(sections.nonxlist_course_id, dated.course_id)') }} as home_course_id,
    {{ ews_id('dated.user_id') }} as user_id,
    -- The test student is a StudentViewEnrollment.
    dated.type = 'StudentEnrollment' as is_student,
    {{ ews_utc_date('dated.created_at') }} as joined_on,
    {{ ews_utc_date('dated.left_at') }} as left_on,
    {{ ews_utc_date('dated.closed_at') }} as closed_on,
    totals.total,
    {{ ews_utc_date('last_marks.posted_at') }} as total_known_on
from dated
left join sections on dated.course_section_id = sections.id
left join totals on dated.id = totals.enrollment_id
left join last_marks on dated.course_id = last_marks.course_id and dated.user_id = last_marks.user_id
