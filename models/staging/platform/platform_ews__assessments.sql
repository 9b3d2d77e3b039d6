{%- set uses = 'over (partition by own_id)' -%}
{%- set in_module = 'over (partition by module_id, term_id)' -%}

with submissions as (
    {{ ews_connector('submissions') }}
),

all_work as (
    {{ ews_connector('work') }}
),

courses as (
    select * from {{ ref('platform_ews__courses') }}
),

terms as (
    select * from {{ ref('stg_ews__terms') }}
),

begun as (
    select distinct assessment_id from submissions
    where submitted_at is not null or score is not null
),

-- Hidden work that nobody has done was never set. Teachers also hide work once it is over.
work as (
    select work.* from all_work as work
    left join begun on work.assessment_id = begun.assessment_id
    where not work.is_hidden or begun.assessment_id is not null
),

placed as (
    select
        work.assessment_id as own_id,
        {%- for column in ['course_id', 'kind', 'due_on', 'weight', 'max_score', 'is_for_some'] %}
            work.{{ column }},
        {%- endfor %}
        courses.module_id,
        courses.term_id,
        greatest(
            {{ ews_days_between('work.due_on', 'terms.starts_on') }},
            {{ ews_days_between('terms.ends_on', 'work.due_on') }},
            0
        ) as days_outside
    from work
    inner join courses on work.course_id = courses.course_id
    inner join terms on lower(courses.term_id) = lower(terms.term_id)
)

select
    case when count(*) {{ uses }} = 1 then own_id else concat(own_id, ' ', module_id, ' ', term_id) end
        as assessment_id,
    module_id,
    term_id,
    kind,
    weight,
    max_score,
    -- In a course that is used again, the date is that of one term, and the others' have been overwritten.
    case when days_outside = min(days_outside) {{ uses }} then due_on end as due_on,
    -- Nobody is in this section, so the work is owed only by those with a deadline of their own.
    case when is_for_some or min(course_id) {{ in_module }} <> max(course_id) {{ in_module }} then 'some students' end
        as section_id,
    own_id,
    days_outside = min(days_outside) {{ uses }} as is_current
from placed
