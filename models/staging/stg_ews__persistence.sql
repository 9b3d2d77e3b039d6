with persistence as (
    {{ ews_matched_input('persistence') }}
)

select
    student_id,
    term_id,
    {{ ews_count_if('persisted') }} > 0 as persisted
from persistence
where persisted is not null and (known_on is null or known_on < {{ ews_as_of() }})
group by student_id, term_id
-- Rows that disagree leave the answer unknown.
having count(distinct persisted) = 1
