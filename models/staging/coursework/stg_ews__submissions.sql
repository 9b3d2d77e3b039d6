with submission_rows as (
    select
        *,
        -- A row can hold the newest hand-in beside the mark for an earlier one, whose time is lost.
        case when coalesce(marked_on >= cast(submitted_at as date), true) then submitted_at end as timed_at
    from {{ ref('int_ews__submission_rows') }}
    where state = 'submitted' and module_id is not null
),

timed as (
    select
        *,
        coalesce(own_due_on, class_due_on) as deadline,
        min(cast(timed_at as date)) over (partition by assessment_id, student_id) as first_timed_on
    from submission_rows
),

dated as (
    select
        *,
        case
            when timed_at is not null then cast(timed_at as date)
            when first_timed_on <= coalesce(marked_on, first_timed_on) then first_timed_on
            -- The platform showed this as handed in before it was marked. Of work on paper, the mark is the first sign.
            when submitted_at is not null or known_status = 'submitted' then least(marked_on, deadline)
            else coalesce(marked_on, deadline)
        end as submitted_on
    from timed
),

attempts as (
    select
        *,
        coalesce(
            marked_on,
            case
                when kind = 'quiz' then submitted_on
                else {{ ews_add_days('submitted_on', ews_setting('marking_lag_days')) }}
            end
        ) as score_known_on
    from dated
)

select
    assessment_id,
    student_id,
    counted_attempt,
    submitted_on,
    marked_at,
    score_known_on,
    timed_at is not null as is_timed,
    coalesce(timed_at, marked_at, cast(submitted_on as {{ ews_timestamp() }})) as submitted_at,
    case when seconds_spent >= 0 then seconds_spent end as seconds_spent,
    case when score_known_on < {{ ews_as_of() }} and not is_conflicting then percentage end as score
from attempts
where submitted_on < {{ ews_as_of() }}
