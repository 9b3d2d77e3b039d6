{%- set same_marking = 'over (partition by assessment_id, student_id, submitted_at, marked_at)' -%}

with input_rows as (
    {{ ews_matched_input('submissions', keep_ragged=true) }}
),

assessments as (
    select * from {{ ref('stg_ews__assessments') }}
),

statuses as (
    {{ ews_words('work_status') }}
),

flagged as (
    select
        input_rows.*,
        {%- for column in ['module_id', 'term_id', 'kind', 'counted_attempt', 'max_score'] %}
            assessments.{{ column }},
        {%- endfor %}
        assessments.due_on as class_due_on,
        statuses.meaning as known_status,
        codes.meaning as known_code,
        input_rows.is_unread and input_rows.read_problem_column is null as is_ragged,
        -- Extra credit can take a score well over the top of a short task.
        input_rows.score not between 0 and 1.5 * assessments.max_score as is_odd_score,
        cast(input_rows.marked_at as date) < cast(input_rows.submitted_at as date)
        and {{ ews_is_stale('cast(input_rows.marked_at as date)', 'assessments') }} as is_odd_marking,
        {{ ews_is_stale('input_rows.due_on', 'assessments') }} as is_stale
    from input_rows
    left join assessments on input_rows.assessment_id = assessments.assessment_id
    left join statuses on {{ ews_word('input_rows.status') }} = statuses.word
    left join statuses as codes on {{ ews_word('input_rows.score_code') }} = codes.word
),

stated as (
    select
        *,
        case when not is_odd_score then 100 * score / max_score end as percentage,
        case when is_odd_marking is not true then cast(marked_at as date) end as marked_on,
        case when not is_stale and not is_ragged then due_on end as own_due_on,
        case
            when is_ragged then 'unknown'
            when 'excused' in (known_status, known_code) then 'excused'
            when 'missing' in (known_status, known_code) and coalesce(score, 0) <= 0 then 'missing'
            when submitted_at is not null or 'submitted' in (known_status, known_code) or score > 0 then 'submitted'
            -- What could not be read may have been a hand-in.
            when is_unread or score < -1 or coalesce(status, score_code) is not null then 'unknown'
            -- Platforms give a zero of their own to work that never came.
            else 'missing'
        end as state
    from flagged
)

select
    *,
    coalesce(min(percentage) {{ same_marking }} <> max(percentage) {{ same_marking }}, false)
    and state = 'submitted' and counted_attempt <> 'best' as is_conflicting
from stated
