{{ ews_stop_above_limits('terms') }}

with terms as (
    {{ ews_input('terms') }}
)

select
    term_id,
    starts_on,
    ends_on
from terms
where term_id is not null
