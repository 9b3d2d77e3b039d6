{{ ews_stop_above_limits('enrolments') }}
{{ ews_stop_above_limits('students') }}

with enrolments as (
    {{ ews_input('enrolments') }}
),

aliases as (
    select * from {{ ref('stg_ews__student_aliases') }}
    where student_id is not null
),

listed as (
    select lower(student_id) as lower_case, min(student_id) as student_id
    from ({{ ews_input('students') }}) as input_rows
    group by lower(student_id)
    having count(distinct student_id) = 1
),

enrolled as (
    select
        spellings.student_id,
        count(*) over (partition by lower(spellings.student_id)) as variants
    from (select distinct student_id from enrolments) as spellings
    left join aliases on lower(spellings.student_id) = lower(aliases.alias_id)
    where aliases.alias_id is null
),

-- Two spellings in enrolments are two people, unless `students` lists only one.
students as (
    select
        enrolled.student_id as spelling,
        coalesce(listed.student_id, enrolled.student_id) as id
    from enrolled
    left join listed on lower(enrolled.student_id) = listed.lower_case and enrolled.variants > 1
),

sole_students as (
    select lower(spelling) as lower_case, min(id) as id from students
    group by lower(spelling)
    having count(distinct id) = 1
),

spellings as (
    select 'student_id' as id_column, spelling, id from students

    union

    select
        'student_id' as id_column,
        aliases.alias_id as spelling,
        coalesce(sole_students.id, aliases.student_id) as id
    from aliases
    left join sole_students on lower(aliases.student_id) = sole_students.lower_case

    union

    select 'module_id' as id_column, module_id as spelling, module_id as id from enrolments

    union

    select 'term_id' as id_column, term_id as spelling, term_id as id
    from ({{ ews_input('terms') }}) as input_rows

    union

    select 'assessment_id' as id_column, assessment_id as spelling, assessment_id as id
    from ({{ ews_input('assessments') }}) as input_rows
),

{% set alike = 'over (partition by id_column, lower(spelling))' -%}

compared as (
    select
        *,
        min(id) {{ alike }} <> max(id) {{ alike }} as is_ambiguous
    from spellings
    where spelling is not null
)

select distinct
    id_column,
    lower(spelling) as lower_case,
    is_ambiguous,
    case when is_ambiguous then spelling else lower(spelling) end as spelling,
    id,
    case when id_column = 'student_id' then id end as student_id
from compared
