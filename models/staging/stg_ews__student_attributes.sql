{{ ews_stop_above_limits('students') }}
{%- set relation = ews_input_relation('students') -%}
{%- set attributes = ews_attribute_columns() if 'student_id' in ews_input_columns('students') else [] %}

with group_values as (
    {% if attributes -%}
        {{ ews_group_values(relation, 'student_id', attributes) }}
    {%- else -%}
        select
            cast(null as {{ ews_text() }}) as member_id,
            cast(null as {{ ews_text() }}) as attribute,
            cast(null as {{ ews_text() }}) as group_value,
            false as is_refused
    {%- endif %}
)

select
    is_refused,
    trim(cast(member_id as {{ ews_text() }})) as student_id,
    lower(attribute) as attribute,
    -- The values of a column that names people go no further.
    case when not is_refused then group_value end as group_value
from group_values
where member_id is not null
