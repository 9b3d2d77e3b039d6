with spells as (
    select * from {{ ref('int_ews__spells') }}
    where replaced_on is null
),

assessments as (
    select * from {{ ref('stg_ews__assessments') }}
),

submissions as (
    select * from {{ ref('stg_ews__submissions') }}
),

registry as (
    select
        enrolment_key,
        max(final_mark) as final_mark,
        max(case when final_mark is not null or is_final_grade then 1 else 0 end) as results,
        max(case when withdrawn_on is not null then 1 else 0 end) as withdrawals
    from {{ ref('stg_ews__enrolments') }}
    group by enrolment_key
),

work_set as (
    select module_id, term_id, count(*) as pieces
    from assessments
    where due_on < {{ ews_as_of() }} or assessment_id in (select submissions.assessment_id from submissions)
    group by module_id, term_id
),

work_done as (
    select
        submissions.student_id,
        assessments.module_id,
        assessments.term_id,
        count(*) as hand_ins,
        count(submissions.score) as scores,
        sum(submissions.score) as score_total,
        max(submissions.submitted_on) as last_hand_in_on
    from submissions
    inner join assessments on submissions.assessment_id = assessments.assessment_id
    group by submissions.student_id, assessments.module_id, assessments.term_id
),

visits as (
    select * from {{ ref('int_ews__logged_enrolments') }}
)

select
    spells.student_id,
    spells.module_id,
    spells.term_id,
    spells.programme_id,
    spells.study_mode,
    spells.withdrawn_on is null and {{ ews_as_of() }} between spells.starts_on and spells.ends_on as is_studying,
    case when spells.starts_on > min(spells.starts_on) over (partition by spells.student_key) then 1 else 0 end
        as is_returning,
    registry.results,
    registry.withdrawals,
    registry.final_mark,
    {%- for column in ['hand_ins', 'scores', 'score_total', 'last_hand_in_on'] %}
        work_done.{{ column }},
    {%- endfor %}
    {%- for column in ['active_days', 'days_with_kind', 'days_with_seconds', 'first_active_on', 'last_active_on'] %}
        visits.{{ column }},
    {%- endfor %}
    work_set.pieces as work_set
from spells
inner join registry on spells.enrolment_key = registry.enrolment_key
left join work_set on spells.module_id = work_set.module_id and spells.term_id = work_set.term_id
{%- for name in ['work_done', 'visits'] %}
    left join {{ name }}
        on
            spells.student_id = {{ name }}.student_id
            and spells.module_id = {{ name }}.module_id
            and spells.term_id = {{ name }}.term_id
{%- endfor %}
