with clicks as (
    select * from {{ ref('oulad_ews__raw_student_vle') }}
),

sites as (
    select * from {{ ref('oulad_ews__raw_vle') }}
),

-- A join is far cheaper than parsing the term's name on every click.
terms as (
    select * from {{ ref('oulad_ews__terms') }}
    where read_problem is null
)

select
    clicks.id_student as student_id,
    clicks.code_module as module_id,
    clicks.code_presentation as term_id,
    cast({{ ews_add_days('terms.starts_on', 'clicks.date') }} as {{ ews_timestamp() }}) as occurred_at,
    sites.activity_type as kind,
    clicks.sum_click as events,
    {{ ews_read_problems('clicks') }}
from clicks
left join terms on clicks.code_presentation = terms.term_id
left join sites on clicks.id_site = sites.id_site

union all

select
    null as student_id,
    null as module_id,
    null as term_id,
    null as occurred_at,
    null as kind,
    null as events,
    {{ ews_read_problems('sites') }}
from sites
where sites.read_problem is not null
