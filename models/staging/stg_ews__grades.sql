with own_grades as (
    {{ ews_input('grades') }}
),

default_grades as (
    select * from {{ ref('ews_default_grades') }}
)

select distinct
    lower(grade) as grade,
    lower(outcome) as outcome,
    mark * 100 / {{ ews_setting('max_mark') }} as mark
from own_grades
where grade is not null

union all

select
    lower(default_grades.grade) as grade,
    default_grades.outcome,
    cast(nullif(default_grades.mark, 'none') as {{ ews_double() }}) as mark
from default_grades
left join own_grades on lower(default_grades.grade) = lower(own_grades.grade)
where own_grades.grade is null
