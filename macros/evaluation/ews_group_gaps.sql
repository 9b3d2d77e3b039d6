{#
    The audit of any flags, for each `by` and group, from rows as ews_student_sums takes them. A gap
    fails only if it is also beyond chance, allowing for all of the tests within each `family`.
    `with_total` adds a row for all students, with the attribute `overall`.
#}
{% macro ews_group_gaps(rows, by, enrolment, family, with_total=true) -%}
with ews_students as (
    {{ ews_student_sums(rows, by, enrolment=enrolment) }}
),

ews_members as (
    select ews_students.*, student_groups.attribute, student_groups.group_value
    from ews_students
    inner join {{ ref('int_ews__groups') }} as student_groups on ews_students.student_id = student_groups.student_id
    {%- if with_total %}

    union all

    select *, 'overall' as attribute, 'all students' as group_value from ews_students
    {%- endif %}
),

ews_figures as (
    {{ ews_audit_figures('ews_members', by=by, over_days=true) }}
),

ews_judged as (
    {{ ews_audit_status(
        'ews_figures', by=family, is_recent='true',
        max_recall_gap=ews_setting('max_recall_gap'), min_group_outcomes=ews_setting('min_group_outcomes')
    ) }}
)

{{ ews_suppressed_cells('ews_judged', by=by, min_cell_size=ews_setting('min_cell_size')) }}
{%- endmacro %}


{# Columns of those rows under new names, blank where the row is suppressed or, for a gap, has none. #}
{% macro ews_unless_suppressed(columns) -%}
    {%- for name, value in columns.items() %}
    case when not is_suppressed{{ ' and recall_gap is not null' if value in ['gap_low', 'gap_high'] }} then {{ value }} end as {{ name }},
    {%- endfor %}
{%- endmacro %}
