with records as (
    select * from {{ ref('stg_ews__enrolments') }}
),

assessments as (
    select * from {{ ref('stg_ews__assessments') }}
),

pairs as (
    select
        records.enrolment_key,
        records.student_id,
        assessments.assessment_id,
        -- A section's work is owed by those who were in the section when it fell due.
        max(case
            when assessments.section_id is null then 1
            when
                lower(assessments.section_id) = lower(records.section_id)
                and records.known_on <= assessments.due_on
                and coalesce(records.withdrawn_on > assessments.due_on, true)
                then 1
            else 0
        end) = 1 as is_set
    from records
    inner join assessments on records.module_id = assessments.module_id and records.term_id = assessments.term_id
    group by records.enrolment_key, records.student_id, assessments.assessment_id
),

allowances as (
    select
        assessment_id,
        student_id,
        max(own_due_on) as own_due_on,
        min(case when state = 'excused' then coalesce(marked_on, cast('1900-01-01' as date)) end) as excused_on,
        -- A row that cannot be read or dated may hide a hand-in or a later deadline.
        {{ ews_count_if(
            "state = 'unknown' or read_problem_column = 'due_on'"
        ) }} > 0 as is_doubtful
    from {{ ref('int_ews__submission_rows') }}
    where own_due_on is not null or is_unread or state in ('excused', 'unknown')
    group by assessment_id, student_id
),

attempts as (
    select
        *,
        rank() over (partition by assessment_id, student_id order by submitted_on) as day_number
    from {{ ref('stg_ews__submissions') }}
),

hand_ins as (
    select
        assessment_id,
        student_id,
        submitted_on,
        {{ ews_count_if('is_timed') }} > 0 as is_timed,
        max(seconds_spent) as seconds_spent
    from attempts
    where day_number = 1
    group by assessment_id, student_id, submitted_on
)

select
    pairs.enrolment_key,
    pairs.assessment_id,
    -- Work with a deadline of the student's own is theirs, whatever their section.
    pairs.is_set or allowances.own_due_on is not null as is_set,
    assessments.kind,
    assessments.weight,
    assessments.is_optional,
    assessments.due_on as class_due_on,
    allowances.excused_on,
    hand_ins.submitted_on,
    hand_ins.is_timed,
    hand_ins.seconds_spent,
    coalesce(allowances.own_due_on, assessments.due_on) as due_on,
    coalesce(allowances.is_doubtful, false) as is_doubtful
from pairs
inner join assessments on pairs.assessment_id = assessments.assessment_id
left join allowances on pairs.assessment_id = allowances.assessment_id and pairs.student_id = allowances.student_id
left join hand_ins on pairs.assessment_id = hand_ins.assessment_id and pairs.student_id = hand_ins.student_id
where pairs.is_set or allowances.own_due_on is not null or hand_ins.submitted_on is not null
