{#- Counts of whole inputs and columns, and sums that move when rows change although their number does not. -#}
{%- set inputs = ['enrolments', 'assessments', 'submissions', 'signals', 'persistence', 'grades', 'student_aliases'] -%}
{#- In steps of about 15%, on any scale, so that moderation by a few marks is no change. -#}
{%- set step = 'cast(cast(floor(7 * ln(1 + abs(final_mark))) as integer) as ' ~ ews_text() ~ ')' -%}

with facts as (
    select distinct
        'changed_results' as measure,
        term_id,
        '' as subject,
        {{ ews_key([ews_sentence(['enrolment_key', "' '", 'coalesce(' ~ step ~ ', final_grade)'])]) }} as fact_key
    from {{ ref('stg_ews__enrolments') }}
    where final_mark is not null or is_final_grade

    union all

    select
        'changed_attribute' as measure,
        '' as term_id,
        attribute as subject,
        {{ ews_key(['student_id', 'lower(group_value)']) }} as fact_key
    from {{ ref('stg_ews__student_attributes') }}
    where group_value <> 'unknown'
),

{% for name in inputs -%}
    filled_{{ name }} as (
        select
            {%- for column in ews_input_layout()[name].optional %}
                count({{ column }}) as {{ column }},
            {%- endfor %}
            count(*) as all_rows
        from ({{ ews_input(name) }}) as input_rows
    ),

{% endfor -%}

signals as (
    select signal_name, count(*) as all_rows from {{ ref('stg_ews__signals') }}
    group by signal_name
)

-- Each fact adds 1 or -1 to one of 64 sums, by its hash. The squared moves of those sums add up
-- to about the number of facts that came or went, and nothing about any one student is kept.
select
    {{ ews_count_columns(
        'measure', 'sum(case when fact_key % 128 < 64 then 1 else -1 end)', base='count(*)',
        term_id='term_id', subject='subject', part='fact_key % 64'
    ) }}
from facts
group by measure, term_id, subject, fact_key % 64
{%- for name in inputs %}
    {%- set present = ews_input_columns(name) %}
    {%- for column in ews_input_layout()[name].optional %}

        union all

        select
            {{ ews_count_columns(
                "'column'", column, base='all_rows', subject=ews_literal(name ~ '.' ~ column),
                detail='null' if column in present else "'absent'"
            ) }}
        from filled_{{ name }}
    {%- endfor %}
{%- endfor %}
{%- for name in ['persistence', 'grades', 'student_aliases'] %}

    union all

    select {{ ews_count_columns("'rows'", 'all_rows', subject=ews_literal(name)) }} from filled_{{ name }}
{%- endfor %}

union all

select {{ ews_count_columns("'signal'", 'all_rows', subject='signal_name') }} from signals
