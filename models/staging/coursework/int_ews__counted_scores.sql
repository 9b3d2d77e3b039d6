with marks as (
    select
        *,
        -- A regrade replaces the mark of its own attempt.
        lead(score_known_on) over (
            partition by assessment_id, student_id, submitted_at
            order by score_known_on asc, marked_at asc nulls first, score asc
        ) as regraded_on
    from {{ ref('stg_ews__submissions') }}
    where score is not null
),

changes as (
    select distinct assessment_id, student_id, score_known_on as known_on from marks
),

standing as (
    select
        changes.*,
        marks.score,
        row_number() over (
            partition by changes.assessment_id, changes.student_id, changes.known_on
            order by
                case when marks.counted_attempt = 'best' then marks.score end desc,
                case when marks.counted_attempt = 'first' then marks.submitted_at end asc,
                marks.submitted_at desc
        ) as place
    from changes
    inner join marks
        on
            changes.assessment_id = marks.assessment_id
            and changes.student_id = marks.student_id
            and changes.known_on >= marks.score_known_on
    where marks.regraded_on is null or marks.regraded_on > changes.known_on
)

select
    assessment_id,
    student_id,
    score,
    known_on,
    lead(known_on) over (partition by assessment_id, student_id order by known_on) as replaced_on
from standing
where place = 1
