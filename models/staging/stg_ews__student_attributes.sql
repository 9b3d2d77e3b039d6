{%- set relation = ews_input_relation('students') -%}
{%- set attributes = ews_attribute_columns() if 'student_id' in ews_input_columns('students') else [] %}

with group_values as (
    {% if attributes -%}
        {{ ews_group_values(relation, 'student_id', attributes, min_cell_size=ews_setting('min_cell_size')) }}
    {%- else -%}
        select
            cast(null as {{ ews_text() }}) as member_id,
            cast(null as {{ ews_text() }}) as attribute,
            cast(null as {{ ews_text() }}) as group_value,
            false as is_refused
    {%- endif %}
),

written as (
    select
        is_refused,
        group_value,
        trim(cast(member_id as {{ ews_text() }})) as student_id,
        lower(attribute) as attribute
    from group_values
    where member_id is not null
),

-- A student with several rows is in each of their groups.
memberships as (
    select distinct
        written.is_refused,
        written.group_value,
        written.attribute,
        {{ ews_matched_id('written', 'student_id') }} as student_id
    from written
    {{ ews_join_ids('written', ['student_id']) }}
),

counted as (
    select
        *,
        count(*) over (partition by student_id, attribute) as groups_held
    from memberships
)

select
    is_refused,
    student_id,
    attribute,
    group_value
from counted
where groups_held = 1 or group_value <> 'unknown'
