{%- set classmates = 'over (partition by assessment_id)' -%}

with work as (
    select * from {{ ref('canvas_ews__work') }}
),

submissions as (
    {{ ews_platform_table('submissions') }}
),

quizzes as (
    {{ ews_platform_table('quiz_submissions') }}
),

leavers as (
    select course_id, user_id from {{ ref('canvas_ews__members') }}
    group by course_id, user_id
    having count(left_on) = count(*)
),

kept as (
    select
        submissions.*,
        work.assessment_id,
        work.course_id,
        work.due_on as class_due_on,
        -- A mark that was changed after posting is today's only from then.
        case when submissions.posted_at is not null then greatest(submissions.posted_at, submissions.graded_at) end
            as released_at,
        {{ ews_unix_minute('quizzes.finished_at') }} * 60 + extract(second from quizzes.finished_at)
        - {{ ews_unix_minute('quizzes.started_at') }} * 60 - extract(second from quizzes.started_at) as seconds_spent
    from submissions
    inner join work on {{ ews_id('submissions.assignment_id') }} = work.assessment_id
    left join quizzes on submissions.quiz_submission_id = quizzes.id
    left join leavers on work.course_id = leavers.course_id and {{ ews_id('submissions.user_id') }} = leavers.user_id
    -- Canvas deletes the rows of work that is no longer set for a student. A leaver's work still happened.
    where submissions.workflow_state <> 'deleted' or leavers.user_id is not null
),

judged as (
    select
        *,
        coalesce(
            score is not null and {{ ews_utc_date('released_at') }} < {{ ews_as_of() }}
            -- The mark for missing work is no score, and it stays on the row if the work comes later.
            and coalesce(late_policy_status, '') <> 'missing'
            and (score > 0 or coalesce(submitted_at <= released_at, false)),
            false
        ) as is_marked,
        2 * count(cached_due_date) {{ classmates }} > count(*) {{ classmates }} as has_deadlines
    from kept
)

select
    assessment_id,
    course_id,
    {{ ews_id('user_id') }} as user_id,
    {{ ews_utc_time('submitted_at') }} as submitted_at,
    {{ ews_utc_time('case when excused then graded_at when is_marked then released_at end') }} as marked_at,
    case when is_marked then score end as score,
    seconds_spent,
    case when excused then 'excused' when late_policy_status = 'missing' then 'missing' end as status,
    -- Canvas has worked out each student's own deadline from the overrides.
    {{ ews_utc_date('cached_due_date') }} as due_on,
    coalesce(late_policy_status = 'extended' and submitted_at is null, false)
    or (cached_due_date is null and class_due_on is not null and has_deadlines) as has_no_deadline
from judged
