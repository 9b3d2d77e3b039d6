{#- Values stay text in every source, so spreadsheets' 87,5 and 87.5% are read here. 1,250 could be either. -#}
{%- set is_number = ews_matches(
    'value', '[-+]?([0-9]{1,9}([.][0-9]*|,([0-9]{1,2}|[0-9]{4,}))?|0,[0-9]{3}|[.][0-9]+)(e-[0-9]{1,2})? ?%?'
) -%}
{%- set number = "trim(replace(replace(value, '%', ''), ',', '.'))" -%}

with input_rows as (
    {{ ews_matched_input('signals') }}
),

signals as (
    select student_id, module_id, term_id, known_on, lower(name) as name, min(lower(value)) as value
    from input_rows
    where known_on < {{ ews_as_of() }} and name is not null
    group by student_id, module_id, term_id, known_on, lower(name)
    -- Two values on one day leave it unknown.
    having count(distinct lower(value)) = 1
)

select
    student_id,
    module_id,
    term_id,
    known_on,
    name as signal_name,
    value as signal_value,
    -- A number is one feature. A category is a feature for each of its values.
    case when {{ is_number }} then name else concat(name, '=', value) end as feature,
    cast(case when {{ is_number }} then {{ number }} else '1' end as {{ ews_double() }}) as feature_value
from signals
