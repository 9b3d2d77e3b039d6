with input_rows as (
    {{ ews_matched_input('assessments') }}
),

terms as (
    select * from {{ ref('stg_ews__terms') }}
),

kinds as (
    {{ ews_words('work_kind') }}
),

attempts as (
    {{ ews_words('counted_attempt') }}
),

-- A teacher's "Weekly quiz" is a quiz. Whatever is neither a quiz nor an exam is an assignment.
own_kinds as (
    select written.kind, min(kinds.meaning) as meaning
    from (select distinct kind from input_rows) as written
    cross join kinds
    where position(concat('_', kinds.word, '_') in concat('_', {{ ews_word('written.kind') }}, '_')) > 0
    group by written.kind
),

flagged as (
    select
        input_rows.*,
        terms.starts_on,
        terms.ends_on,
        own_kinds.meaning as known_kind,
        attempts.meaning as known_attempt,
        count(*) over (partition by input_rows.assessment_id) as versions,
        max(input_rows.weight) over (partition by input_rows.module_id, input_rows.term_id) > 0 as has_weights,
        {{ ews_is_stale('input_rows.due_on', 'terms') }} as is_stale
    from input_rows
    inner join terms on input_rows.term_id = terms.term_id
    left join own_kinds on input_rows.kind = own_kinds.kind
    left join attempts on {{ ews_word('input_rows.counted_attempt') }} = attempts.word
)

select
    assessment_id,
    module_id,
    term_id,
    section_id,
    starts_on,
    ends_on,
    coalesce(known_kind, 'assignment') as kind,
    coalesce(known_attempt, 'latest') as counted_attempt,
    case when not is_stale then due_on end as due_on,
    case when weight >= 0 then weight end as weight,
    case
        when max_score > 0 then max_score
        when max_score is null and not is_unread then 100
    end as max_score,
    -- Where no work has a weight above 0, the weights were never filled in.
    coalesce((weight = 0 and has_weights) or (max_score = 0 and coalesce(weight, 0) = 0), false) as is_optional
from flagged
where versions = 1
