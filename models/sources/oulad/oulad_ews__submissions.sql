with submissions as (
    select * from {{ ref('oulad_ews__raw_student_assessment') }}
),

assessments as (
    select * from {{ ref('oulad_ews__raw_assessments') }}
),

dated as (
    select
        submissions.*,
        cast(
            {{ ews_oulad_date('assessments.code_presentation', 'submissions.date_submitted') }} as {{ ews_timestamp() }}
        ) as submitted_at
    from submissions
    left join assessments on submissions.id_assessment = assessments.id_assessment
)

select
    dated.id_assessment as assessment_id,
    dated.id_student as student_id,
    dated.submitted_at,
    -- A banked score comes from an earlier attempt, so it waits for no marker.
    case when dated.is_banked = 1 then dated.submitted_at end as marked_at,
    dated.score,
    {{ ews_read_problems('dated') }}
from dated
