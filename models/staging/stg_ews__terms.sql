{{ ews_stop_above_limits('terms') }}

with terms as (
    {{ ews_input('terms') }}
)

select distinct
    term_id,
    starts_on,
    ends_on
from terms
-- Platforms keep an undated or endless term for sandboxes. It matters only if students are in it.
where term_id is not null and {{ ews_days_between('starts_on', 'ends_on') }} between 1 and 730
