with enrolments as (
    select * from {{ ref('oulad_ews__raw_student_info') }}
),

-- A few students move up an age band between terms.
ordered as (
    select
        *,
        row_number() over (partition by id_student order by code_presentation, code_module) as nth
    from enrolments
)

select
    ordered.id_student as student_id,
    ordered.gender,
    ordered.disability,
    ordered.age_band,
    -- By the first digit, because one band is published without its percent sign.
    case
        when left(ordered.imd_band, 1) in ('0', '1') then '0-20%'
        when left(ordered.imd_band, 1) in ('2', '3') then '20-40%'
        when left(ordered.imd_band, 1) in ('4', '5') then '40-60%'
        when left(ordered.imd_band, 1) in ('6', '7') then '60-80%'
        when left(ordered.imd_band, 1) in ('8', '9') then '80-100%'
    end as imd_band,
    case
        when ordered.highest_education in ('No Formal quals', 'Lower Than A Level') then 'below A level'
        when ordered.highest_education = 'A Level or Equivalent' then 'A level'
        when ordered.highest_education in ('HE Qualification', 'Post Graduate Qualification') then 'higher'
    end as highest_education,
    {{ ews_read_problems('ordered') }}
from ordered
where ordered.nth = 1
