with persistence as (
    {{ ews_input('persistence') }}
)

select
    student_id,
    term_id,
    persisted
from persistence
where persisted is not null and (known_on is null or known_on < {{ ews_as_of() }})
