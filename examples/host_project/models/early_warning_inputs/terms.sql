select
    period_number as term_id,
    first_day as starts_on,
    first_day + 104 as ends_on
from {{ ref('sis_periods') }}
