{#
    The group that each written value belongs to: spellings of one answer merge, and numbers go into
    bands. `relation` has attribute, written and members. group_name is null where it is unknown.
    A band's name gives nobody's number away, and stays the same as students come and go.
#}
{% macro ews_group_names(relation, columns) -%}
{%- set text = early_warning.ews_text() -%}
{%- set number = '[+-]?[0-9]{1,15}([.][0-9]*)?([eE][+-]?[0-9]{1,2})?' -%}
{%- set yes = "('yes', 'y', 'true', 't', '1', '1.0')" -%}
with ews_trimmed as (
    select *, trim(both concat(' ', chr(9), chr(10), chr(13), chr(160)) from written) as spelling
    from {{ relation }}
),

ews_read as (
    select
        *,
        replace(translate(lower(spelling), '_-', '  '), ' ', '') as word,
        case when {{ early_warning.ews_matches('spelling', number) }} then cast(spelling as {{ early_warning.ews_double() }}) end as number,
        sum(members) over (partition by attribute, spelling) as spelling_members
    from ews_trimmed
),

ews_columns as (
    select
        attribute,
        -- Beside M, F is not false.
        max(case when word in ('m', 'male') then 2 when word in {{ yes }} then 1 else 0 end) = 1 as is_yes_or_no,
        {{ early_warning.ews_is_one_of('attribute', early_warning.ews_columns_like(columns, 'age')) }} and min(number) < 40 as is_age,
        count(distinct number) > 10
        and not {{ early_warning.ews_is_one_of('attribute', early_warning.ews_columns_like(columns, 'code')) }} as is_quantity,
        sum(case when number is not null then members end) as numbered,
        max(number - floor(number)) = 0
        and 2 * count(distinct number) > sum(case when number is not null then members end) as is_like_an_id
    from ews_read
    group by attribute
),

ews_ranked as (
    select
        *,
        sum(members) over (partition by attribute, number) as with_number,
        sum(case when number is not null then members end) over (partition by attribute order by number) as up_to_number
    from ews_read
),

ews_meanings as (
    select
        ews_ranked.*,
        case
            when number is null or not is_quantity then null
            {%- for under, band in {21: '0 to 20', 25: '21 to 24', 30: '25 to 29', 40: '30 to 39'}.items() %}
            when is_age and number < {{ under }} then '{{ band }}'
            {%- endfor %}
            when is_age then '40 and over'
            -- A number that many share may be a code, and is a group in any case.
            when is_like_an_id or 20 * with_number >= numbered then null
            {%- for band in ['1st fifth (lowest)', '2nd fifth', '3rd fifth', '4th fifth'] %}
            when 5 * (2 * up_to_number - with_number) < {{ 2 * loop.index }} * numbered then '{{ band }}'
            {%- endfor %}
            else '5th fifth (highest)'
        end as band,
        case
            when lower(spelling) in ('', 'unknown') then null
            when is_yes_or_no and coalesce(number = 1, word in {{ yes }}) then 'yes'
            when is_yes_or_no and coalesce(number = 0, word in ('no', 'n', 'false', 'f')) then 'no'
            when number is not null then cast(number as {{ text }})
            when word = 'f' then 'female'
            when word = 'm' then 'male'
            -- The grade A- is not A.
            when spelling like '%-' then lower(spelling)
            else {{ early_warning.ews_sorted_parts('word', '[;,|/]') }}
        end as meaning
    from ews_ranked
    inner join ews_columns on ews_ranked.attribute = ews_columns.attribute
)

select
    attribute,
    written,
    -- The commonest spelling wins. A hash breaks ties, because collations differ by engine.
    coalesce(band, first_value(case when meaning is not null then spelling end) over (
        partition by attribute, meaning order by spelling_members desc, md5(spelling)
    )) as group_name
from ews_meanings
{%- endmacro %}
