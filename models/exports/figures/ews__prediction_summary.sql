with totals as (
    select
        max(as_of_date) as as_of_date,
        count(*) as enrolments,
        {{ ews_count_if('is_flagged') }} as flagged
    from {{ ref('ews__predictions') }}
)

select
    coalesce(as_of_date, {{ ews_as_of() }}) as as_of_date,
    enrolments,
    flagged,
    least(flagged, enrolments - flagged) < {{ ews_setting('min_cell_size') }} as is_suppressed
from totals
