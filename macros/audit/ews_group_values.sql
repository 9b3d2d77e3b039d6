{#
    Each row's group in each of `columns`: one row per row and column, with member_id, attribute,
    group_value, is_refused and the `carry` columns. A null id counts as a member of its own.
    A value that fewer than `min_cell_size` members have goes no further than this, and nor does any
    value of a refused column.
#}
{% macro ews_group_values(relation, id_column, columns, carry=[], min_cell_size=10) -%}
{%- set text = early_warning.ews_text() -%}
{%- set members = 'count(distinct member_id) + count(*) - count(member_id)' -%}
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
    select attribute, written, {{ members }} as members from ews_cells
    group by attribute, written
),

ews_names as (
    {{ early_warning.ews_group_names('ews_written', columns) }}
),

-- Counted afresh, because one member may have several spellings.
ews_sizes as (
    select ews_names.attribute, ews_names.group_name, {{ members }} as members
    from ews_cells
    inner join ews_names on ews_cells.attribute = ews_names.attribute and ews_cells.written = ews_names.written
    where ews_names.group_name is not null
    group by ews_names.attribute, ews_names.group_name
),

ews_refused as (
    select attribute from ews_sizes
    group by attribute
    having
        -- Under two members for each value.
        (count(*) >= 3 and 2 * count(*) > sum(members))
        -- More values than there are countries, unless a few of them hold most members.
        or (count(*) > 250 and 2 * sum(case when members >= 100 then members else 0 end) < sum(members))
        or sum(case when members >= 100 then 1 else 0 end) > 250
        or 2 * sum(case when group_name like '%_@_%._%' then members else 0 end) > sum(members)
),

ews_labels as (
    select
        ews_names.attribute,
        ews_names.written,
        ews_refused.attribute is not null
        or {{ early_warning.ews_is_one_of('ews_names.attribute', early_warning.ews_columns_like(columns, 'personal')) }} as is_refused,
        case
            when ews_names.group_name is null then 'unknown'
            when ews_sizes.members < {{ min_cell_size }} then 'small groups'
            else ews_names.group_name
        end as group_value
    from ews_names
    left join ews_sizes on ews_names.attribute = ews_sizes.attribute and ews_names.group_name = ews_sizes.group_name
    left join ews_refused on ews_names.attribute = ews_refused.attribute
)

select
    ews_cells.member_id,
    {%- for carried in carry %}
    ews_cells.{{ carried }},
    {%- endfor %}
    ews_cells.attribute,
    case when not ews_labels.is_refused then ews_labels.group_value end as group_value,
    ews_labels.is_refused
from ews_cells
inner join ews_labels on ews_cells.attribute = ews_labels.attribute and ews_cells.written = ews_labels.written
{%- endmacro %}
