with submissions as (
    {{ ews_input('submissions') }}
),

assessments as (
    select * from {{ ref('stg_ews__assessments') }}
),

attempts as (
    select
        submissions.assessment_id,
        submissions.student_id,
        submissions.submitted_at,
        submissions.marked_at,
        submissions.seconds_spent,
        cast(submissions.submitted_at as date) as submitted_on,
        {{ ews_ratio('100 * submissions.score', 'assessments.max_score') }} as score,
        case
            when submissions.marked_at is not null then cast(submissions.marked_at as date)
            when assessments.kind = 'quiz' then cast(submissions.submitted_at as date)
            else {{ ews_add_days('cast(submissions.submitted_at as date)', ews_setting('marking_lag_days')) }}
        end as score_known_on
    from submissions
    inner join assessments on submissions.assessment_id = assessments.assessment_id
)

select
    assessment_id,
    student_id,
    submitted_at,
    submitted_on,
    marked_at,
    seconds_spent,
    score_known_on,
    case when score_known_on < {{ ews_as_of() }} then score end as score
from attempts
where submitted_on < {{ ews_as_of() }}
