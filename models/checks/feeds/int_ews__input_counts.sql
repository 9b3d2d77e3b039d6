{%- set watched = ews_watched_amounts() -%}
{%- set scopes = {
    'term': {'rows': 'traces', 'subject': "''", 'part': "''", 'keys': 'term_id'},
    'module': {'rows': 'traces', 'subject': 'module_id', 'part': "''", 'keys': 'term_id, module_id'},
    'group': {'rows': 'members', 'subject': 'attribute', 'part': 'lower(group_value)', 'keys': 'term_id, attribute, group_value'},
} -%}

with traces as (
    select * from {{ ref('int_ews__enrolment_traces') }}
),

members as (
    select
        traces.*,
        attributes.attribute,
        attributes.group_value
    from traces
    inner join {{ ref('stg_ews__student_attributes') }} as attributes on traces.student_id = attributes.student_id
    where attributes.group_value <> 'unknown'
),

sums as (
    {%- for scope, by in scopes.items() %}
        select
            '{{ scope }}' as scope,
            term_id,
            {{ by.subject }} as subject,
            {{ by.part }} as part,
            {%- for name, measure in watched.items() %}
                sum({{ measure.amount }}) as {{ name }}_amount,
                sum({{ measure.base }}) as {{ name }}_base,
            {%- endfor %}
            count(distinct student_id) as students
        from {{ by.rows }}
        group by {{ by['keys'] }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

shares as (
    select
        *,
        sum(enrolments_amount) over (partition by scope, term_id, subject) as with_attribute,
        max(case when scope = 'term' then enrolments_amount end) over (partition by term_id) as in_term
    from sums
)

{%- for name in watched %}

    select
        {{ ews_count_columns(
            ews_literal(name), name ~ '_amount',
            base="case when scope = 'group' then with_attribute else 1 end" if name == 'enrolments' else name ~ '_base',
            scope='scope', term_id='term_id', subject='subject', part='part', students='students',
            detail='case when students >= ' ~ ews_fewest_watched() ~ ' then part end'
        ) }}
    from shares

    union all
{%- endfor %}

select
    {{ ews_count_columns(
        "'attribute'", 'max(with_attribute)', base='max(in_term)', scope="'term'", term_id='term_id', subject='subject'
    ) }}
from shares
where scope = 'group'
group by term_id, subject
