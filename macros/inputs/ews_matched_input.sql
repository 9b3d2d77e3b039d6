{#
    An input with each id spelt one way, and identical rows as one, with their number of `copies`.
    Rows that name nobody, or whose cells are out of line, are left to int_ews__layout_problems.
#}
{% macro ews_matched_input(name, keep_ragged=false) -%}
    {%- set layout = ews_input_layout()[name] -%}
    {%- set columns = ews_input_types(name) | list + ['read_problem_column'] -%}
    {%- set ids = columns | select('in', ['student_id', 'module_id', 'term_id', 'assessment_id']) | list -%}
    {%- set values = {'is_unread': 'input_rows.read_problem is not null'} -%}
    {%- for column in columns -%}
        {%- do values.update({column: ews_matched_id('input_rows', column) if column in ids else 'input_rows.' ~ column}) -%}
    {%- endfor -%}
    select
        {%- for column, value in values.items() %}
        {{ value }} as {{ column }},
        {%- endfor %}
        count(*) as copies
    from ({{ ews_input(name) }}) as input_rows
    {{ ews_join_ids('input_rows', ids) }}
    where
        {%- for column in ids if column in layout.required %}
        input_rows.{{ column }} is not null and
        {%- endfor %}
        {{ 'true' if keep_ragged else '(input_rows.read_problem is null or input_rows.read_problem_column is not null)' }}
    group by {{ values.values() | join(', ') }}
{%- endmacro %}


{% macro ews_join_ids(alias, columns) -%}
    {%- for column in columns %}
    left join (select * from {{ ref('stg_ews__ids') }} where id_column = '{{ column }}') as {{ column }}s
        on
            lower({{ alias }}.{{ column }}) = {{ column }}s.lower_case
            and (not {{ column }}s.is_ambiguous or {{ alias }}.{{ column }} = {{ column }}s.spelling)
    {%- endfor %}
{%- endmacro %}


{% macro ews_matched_id(alias, column) -%}
    coalesce({{ column }}s.id, {{ alias }}.{{ column }})
{%- endmacro %}


{# A user's word as ews_words spells it. #}
{% macro ews_word(text) -%}
    replace(replace(lower({{ text }}), ' ', '_'), '-', '_')
{%- endmacro %}


{% macro ews_words(topic) -%}
    select word, meaning from {{ ref('ews_words') }}
    where topic = '{{ topic }}'
{%- endmacro %}


{# Whether a date lies so far outside `term` that it must belong to another run of the course. #}
{% macro ews_is_stale(date, term) -%}
    ({{ date }} not between {{ ews_add_days(term ~ '.starts_on', -28) }} and {{ ews_add_days(term ~ '.ends_on', 270) }})
{%- endmacro %}
