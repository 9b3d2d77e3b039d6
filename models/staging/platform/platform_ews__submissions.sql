{%- set day = 'coalesce(cast(submissions.submitted_at as date), cast(submissions.marked_at as date), '
    ~ 'submissions.due_on, ' ~ ews_as_of() ~ ')' -%}

with submissions as (
    {{ ews_connector('submissions') }}
),

places as (
    select * from {{ ref('platform_ews__places') }}
),

assessments as (
    select * from {{ ref('platform_ews__assessments') }}
),

placed as (
    select
        assessments.assessment_id,
        places.student_id,
        {%- for column in ['submitted_at', 'marked_at', 'score', 'seconds_spent', 'status'] %}
            submissions.{{ column }},
        {%- endfor %}
        case
            when not assessments.is_current then null
            when submissions.has_no_deadline then {{ ews_add_days('places.ends_on', 1) }}
            when assessments.section_id is not null or coalesce(submissions.due_on <> assessments.due_on, true)
                then submissions.due_on
        end as due_on
    from submissions
    inner join places on {{ ews_is_placed('submissions', day) }}
    inner join assessments
        on
            submissions.assessment_id = assessments.own_id
            and places.module_id = assessments.module_id and places.term_id = assessments.term_id
)

select distinct * from placed
where submitted_at is not null or score is not null or status is not null or due_on is not null
