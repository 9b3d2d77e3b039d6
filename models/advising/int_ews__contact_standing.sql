with contacts as (
    select * from {{ ref('stg_ews__contacts') }}
    where is_known
),

by_student as (
    select
        student_id,
        max(contacted_on) as last_contacted_on,
        max(case when result <> 'no_reply' then contacted_on end) as last_answered_on,
        -- Only this spell of attempts counts: last year's are forgotten.
        count(distinct case
            when result = 'no_reply' and contacted_on >= {{ ews_add_days(ews_as_of(), -60) }} then contacted_on
        end) as unanswered
    from contacts
    group by student_id
)

select
    student_id,
    last_contacted_on,
    -- Someone who did not reply is tried again in a week. After three tries, others get their turn.
    case when last_answered_on = last_contacted_on or unanswered >= 3 then 21 else 7 end
    > {{ ews_days_between('last_contacted_on', ews_as_of()) }} as is_recent
from by_student
