{#
    Each row's group in each of `columns`: one row per row and column, with member_id, attribute,
    group_value, is_refused and the `carry` columns. A null id counts as a member of its own.
#}
{% macro ews_group_values(relation, id_column, columns, carry=[]) -%}
{%- set text = early_warning.ews_text() -%}
with ews_cells as (
    {%- for column in columns or [none] %}
    select
        {{ early_warning.ews_identifier(id_column) }} as member_id,
        {%- for carried in carry %}
        {{ carried }},
        {%- endfor %}
        cast({{ early_warning.ews_literal(column) }} as {{ text }}) as attribute,
        coalesce(cast({{ early_warning.ews_identifier(column) if columns else 'null' }} as {{ text }}), '') as written
    from {{ relation }}
    {{ 'where false' if not columns }}{{ 'union all' if not loop.last }}
    {%- endfor %}
),

-- Tidying happens once for each distinct value, not once for each row.
ews_written as (
    select
        attribute,
        written,
        trim(both concat(' ', chr(9), chr(10), chr(13), chr(160)) from written) as spelling,
        count(distinct member_id) + count(*) - count(member_id) as members
    from ews_cells
    group by attribute, written
),

ews_spellings as (
    select
        *,
        case when lower(spelling) not in ('', 'unknown') then lower(spelling) end as folded,
        sum(members) over (partition by attribute, spelling) as spelling_members
    from ews_written
),

ews_merged as (
    select
        *,
        -- The commonest spelling wins. A hash breaks ties, because collations differ by engine.
        first_value(spelling) over (
            partition by attribute, folded order by spelling_members desc, md5(spelling)
        ) as commonest
    from ews_spellings
),

ews_attributes as (
    select
        attribute,
        count(distinct folded) as distinct_values,
        sum(case when folded is null then 0 else members end) as members
    from ews_spellings
    group by attribute
)

select
    ews_cells.member_id,
    {%- for carried in carry %}
    ews_cells.{{ carried }},
    {%- endfor %}
    ews_cells.attribute,
    case when ews_merged.folded is null then 'unknown' else ews_merged.commonest end as group_value,
    (
        -- More values than there are countries, or under two members for each.
        ews_attributes.distinct_values > 250
        or (ews_attributes.distinct_values >= 10 and ews_attributes.distinct_values * 2 > ews_attributes.members)
        {%- for column in columns if early_warning.ews_names_a_person(column) %}
        or ews_cells.attribute = {{ early_warning.ews_literal(column) }}
        {%- endfor %}
    ) as is_refused
from ews_cells
inner join ews_merged
    on ews_cells.attribute = ews_merged.attribute and ews_cells.written = ews_merged.written
inner join ews_attributes on ews_merged.attribute = ews_attributes.attribute
{%- endmacro %}


{# Whether a column's name alone says that it identifies people, however it is spaced or cased. #}
{% macro ews_names_a_person(column) %}
    {% set word = column | lower | list | reject('in', ' _-.') | join | replace('student', '') %}
    {{ return(word in [
        'name', 'fullname', 'firstname', 'middlename', 'lastname', 'givenname', 'familyname',
        'preferredname', 'forename', 'surname', 'username', 'id', 'userid', 'nationalid', 'ssn',
        'passportnumber', 'email', 'emailaddress', 'address', 'homeaddress', 'phone', 'phonenumber',
        'telephone', 'dob', 'dateofbirth', 'birthdate', 'birthday',
    ]) }}
{% endmacro %}
