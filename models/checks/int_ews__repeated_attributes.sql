with signal_values as (
    select distinct student_id, signal_name, signal_value from {{ ref('stg_ews__signals') }}
),

attributes as (
    select * from {{ ref('stg_ews__student_attributes') }}
),

-- A signal with one value, such as a bursary held, speaks through who lacks it.
markers as (
    select signal_name from signal_values
    group by signal_name
    having count(distinct signal_value) = 1
),

readings as (
    select * from signal_values

    union all

    select
        enrolled.student_id,
        markers.signal_name,
        '' as signal_value
    from (select distinct student_id from {{ ref('stg_ews__enrolments') }}) as enrolled
    cross join markers
    left join signal_values
        on enrolled.student_id = signal_values.student_id and markers.signal_name = signal_values.signal_name
    where signal_values.student_id is null
),

cells as (
    select
        readings.signal_name,
        attributes.attribute,
        attributes.group_value,
        count(*) as members,
        sum(count(*)) over (partition by readings.signal_name, attributes.attribute, readings.signal_value)
            as with_value,
        sum(count(*)) over (partition by readings.signal_name, attributes.attribute) as students
    from readings
    inner join attributes on readings.student_id = attributes.student_id
    where attributes.group_value <> 'unknown'
    group by readings.signal_name, readings.signal_value, attributes.attribute, attributes.group_value
),

-- The errors in guessing who is in a group: without the signal, and with it.
guesses as (
    select
        signal_name,
        attribute,
        least(sum(members), max(students) - sum(members)) as blind_errors,
        -- A value that only one student has would give them away whatever it meant, so each value costs an error.
        sum(least(members, with_value - members + 1)) as errors
    from cells
    group by signal_name, attribute, group_value
)

select
    signal_name,
    attribute
from guesses
where blind_errors >= 10 and 10 * errors < blind_errors

union

select
    signal_name,
    signal_name as attribute
from signal_values
where
    replace(signal_name, ' ', '_') in (select attributes.attribute from attributes)
    or {{ ews_is_one_of("replace(signal_name, ' ', '_')", ews_setting('expected_attributes') | map('lower') | list) }}
