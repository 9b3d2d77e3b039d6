{%- set lists = {
    'worklist': 'cut_worklist' if ews_setting('worklist_capacity') else 'flags', 'this_week': 'this_week',
} -%}

with predictions as (
    select * from {{ ref('ews__predictions') }}
),

totals as (
    select
        max(as_of_date) as as_of_date,
        count(*) as enrolments,
        count(distinct student_id) as students,
        {{ ews_count_if('is_flagged') }} as flagged
    from predictions
),

worklist as (
    select
        count(*) as worklist_students,
        {{ ews_count_if("priority = 'this_week'") }} as this_week_students
    from {{ ref('ews__worklist') }}
),

-- The in_term model's whole term, unless only `start` is scoring today.
tests as (
    select
        accuracy.*,
        rank() over (order by versions.checkpoint = 'in_term' desc) as preference
    from {{ ref('ews__list_accuracy') }} as accuracy
    inner join {{ ref('ews__model_versions') }} as versions
        on
            accuracy.model_version = versions.model_version
            and (accuracy.checkpoint = 'in_term') = (versions.checkpoint = 'in_term')
    where accuracy.model_version in (select predictions.model_version from predictions)
)

select
    coalesce(totals.as_of_date, {{ ews_as_of() }}) as as_of_date,
    totals.enrolments,
    totals.flagged,
    least(totals.flagged, totals.enrolments - totals.flagged) < {{ ews_setting('min_cell_size') }} as is_suppressed,
    totals.students
    {%- for name in lists -%}
        ,
        worklist.{{ name }}_students,
        {{ name }}_test.at_risk_recall as {{ name }}_recall,
        {{ name }}_test.at_risk_precision as {{ name }}_precision
    {%- endfor %}
from totals
cross join worklist
{%- for name, list_name in lists.items() %}
    left join tests as {{ name }}_test
        on {{ name }}_test.list_name = '{{ list_name }}' and {{ name }}_test.preference = 1
{%- endfor %}
