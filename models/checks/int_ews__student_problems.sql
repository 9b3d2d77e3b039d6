{%- set expected = ews_setting('expected_attributes') | map('lower') | list -%}

with students as (
    {{ ews_input('students') }}
),

attributes as (
    select * from {{ ref('stg_ews__student_attributes') }}
),

enrolled as (
    select distinct student_id from {{ ref('stg_ews__enrolments') }}
),

signals as (
    select * from {{ ref('stg_ews__signals') }}
),

persistence as (
    select * from {{ ref('stg_ews__persistence') }}
),

unlisted as (
    select enrolled.student_id
    from enrolled
    left join students on enrolled.student_id = students.student_id
    where students.student_id is null and exists (select 1 from attributes)
),

signal_values as (
    select distinct student_id, signal_name, signal_value from signals
),

cells as (
    select
        signal_values.signal_name,
        signal_values.signal_value,
        attributes.attribute,
        count(*) as students,
        sum(count(*)) over (partition by signal_values.signal_name, attributes.attribute, attributes.group_value) as group_size
    from signal_values
    inner join attributes on signal_values.student_id = attributes.student_id
    where attributes.group_value <> 'unknown'
    group by signal_values.signal_name, signal_values.signal_value, attributes.attribute, attributes.group_value
),

best_guesses as (
    select
        signal_name,
        attribute,
        sum(students) as students,
        max(students) as guessed_right,
        max(group_size) as largest_group
    from cells
    group by signal_name, attribute, signal_value
),

-- A signal repeats an attribute if knowing it removes nine in ten of the errors in guessing that attribute.
repeats as (
    select
        signal_name,
        attribute
    from best_guesses
    group by signal_name, attribute
    having
        sum(students) >= 10 * count(*)
        and 10 * (sum(students) - sum(guessed_right)) < sum(students) - max(largest_group)

    union

    select
        signal_name,
        signal_name as attribute
    from signal_values
    where
        replace(signal_name, ' ', '_') in (select attribute from attributes)
        {%- for attribute in expected %}
            or replace(signal_name, ' ', '_') = {{ ews_literal(attribute) }}
        {%- endfor %}
),

feature_count as (
    select count(distinct feature) as features from signals
)

{{ ews_union([
    ews_problem(
        'students', 'student_id', ews_repeated('students', 'student_id'), ["'Student '", 'student_id', "' has duplicate rows.'"],
        'Keep one row for each student.', where='student_id is not null'),
    ews_problem(
        'students', 'student_id', 'unlisted', ["'Student '", 'student_id', "' is enrolled but not listed, and is audited in the group unknown.'"],
        'Add the missing students, or check that the ids match.', severity='warning'),
    ews_problem(
        'signals', 'name', 'repeats', ["'The signal '", 'signal_name', "' repeats the audited attribute '", 'attribute', "'.'"],
        'Remove it from signals: an attribute is never a feature.'),
    ews_problem(
        'signals', 'known_on', ews_repeated('signals', 'student_id, signal_name, module_id, term_id, known_on'),
        ["'Student '", 'student_id', "' has duplicate values of '", 'signal_name', "' on '", 'known_on', "'.'"],
        'Keep one value a day.'),
    ews_problem(
        'signals', 'value', 'feature_count', ["'The signals make '", 'features', "' features: one for each number, and one for each value of a category.'"],
        'The limit is 200. Put rare values into groups, and write numbers plainly, as 87.5.', where='features > 200'),
    ews_problem(
        'persistence', 'student_id', ews_repeated('persistence', 'student_id, term_id'),
        ["'Student '", 'student_id', "' has duplicate rows for term '", 'term_id', "'.'"], 'Keep one row for each student and term.'),
]) }}

union all

select
    'students' as input_name,
    attribute as column_name,
    count(*) as rows_affected,
    concat('The column ', attribute, ' looks like a name or an id, so it is refused and not audited.') as example,
    'warning' as severity,
    'Remove it, or put its values into a few groups.' as fix
from attributes
where is_refused
group by attribute
