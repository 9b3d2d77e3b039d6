with people as (
    select * from {{ ref('sis_people') }}
),

periods as (
    select * from {{ ref('sis_periods') }}
),

registrations as (
    select
        people.person_number,
        periods.period_number,
        people.ability,
        concat('UNIT', periods.period_number, units.letter) as unit_code,
        md5_number_lower(concat(people.person_number, unit_code)) % 40 as luck
    from people
    cross join periods
    cross join (values ('A'), ('B')) as units (letter)
)

select
    person_number,
    period_number,
    unit_code,
    case when period_number < 5 and luck <> 20 then least(25 + ability + luck, 100) end as mark,
    case when period_number < 5 and luck = 20 then 'DEF' end as grade_code
from registrations
