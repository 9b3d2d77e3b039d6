-- Simulated, like every table in this folder. They stand in for a student information system.
select
    number as period_number,
    cast(date '2024-03-01' + to_months(6 * number) as date) as first_day
from generate_series(0, 5) as periods (number)
