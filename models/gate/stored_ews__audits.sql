{{ config(materialized='incremental') }}
{%- set by = ['model_version', 'checkpoint', 'capacity', 'scope'] -%}
{%- set counts = ['members', 'at_risk', 'flagged', 'flagged_at_risk'] -%}
{%- set totals = ['predicted_risk', 'enrolments', 'at_risk_enrolments'] -%}
{%- set sums = 'students.' ~ (counts + totals) | join(', students.') %}

with due as (
    select * from {{ ref('int_ews__due_audits') }}
),

-- Checked again here, so that running this model alone adds nothing twice.
subjects as (
    select * from due
    where not exists (
        select 1 from ({{ ews_stored_rows('stored_ews__audits') }}) as audited
        where
            audited.model_version = due.model_version and audited.checkpoint = due.checkpoint
            and audited.audit_number = due.audit_number and audited.capacity = due.capacity
            and audited.attribute = due.attribute
    )
),

student_groups as (
    select * from {{ ref('int_ews__groups') }}
),

flags as (
    select * from {{ ref('int_ews__audited_flags') }}
),

scoped as (
    select *, 'pooled' as scope from flags
    union all
    select *, 'recent' as scope from flags
    where is_recent
    union all
    select *, 'early' as scope from flags
    where is_early
),

by_student as (
    {{ ews_student_sums('scoped', by, enrolment='class_name') }}
),

group_keys as (
    select attribute, group_value, {{ ews_key(['attribute', 'group_value']) }} as group_key
    from student_groups
    group by attribute, group_value
),

profiles as (
    select student_groups.student_id, bit_xor(group_keys.group_key) as profile_key
    from student_groups
    inner join group_keys
        on student_groups.attribute = group_keys.attribute and student_groups.group_value = group_keys.group_value
    group by student_groups.student_id
),

-- One student stands for all who have the same groups and counts, so that few rows meet each attribute and pair.
alike as (
    select
        students.{{ (by + counts) | join(', students.') }},
        {%- for total in totals %}
            sum(students.{{ total }}) as {{ total }},
        {%- endfor %}
        min(students.student_id) as student_id,
        count(*) as weight
    from by_student as students
    left join profiles on students.student_id = profiles.student_id
    group by students.{{ (by + counts) | join(', students.') }}, profiles.profile_key
),

by_everyone as (
    select *, 'everyone' as everyone from alike
),

uncut as (
    select * from scoped
    where capacity = 0
),

{% for context in ['study_mode', 'engagement_status'] -%}
    by_{{ context }} as (
        select *, 1 as weight from ({{ ews_student_sums('uncut', by + [context], enrolment='class_name') }}) as students
    ),

{% endfor -%}

members as (
    select
        subjects.model_version,
        subjects.checkpoint,
        subjects.capacity,
        students.scope,
        subjects.kind,
        subjects.audit_number,
        subjects.attribute,
        case
            when subjects.kind <> 'pair' then one.group_value
            -- Counted in students, since one of them can have many outcomes.
            when sum(students.weight) over (
                partition by
                    students.{{ by | join(', students.') }},
                    subjects.attribute, one.group_value, other.group_value
            ) < {{ ews_setting('min_cell_size') }} then 'small groups'
            else concat(one.group_value, ' & ', other.group_value)
        end as group_value,
        students.weight,
        {{ sums }}
    from alike as students
    inner join subjects
        on
            students.model_version = subjects.model_version and students.checkpoint = subjects.checkpoint
            and students.capacity = subjects.capacity
    inner join student_groups as one
        on students.student_id = one.student_id and subjects.first_attribute = one.attribute
    left join student_groups as other
        on students.student_id = other.student_id and subjects.second_attribute = other.attribute

    {%- for context in ['study_mode', 'engagement_status', 'everyone'] %}

        union all

        select
            subjects.model_version,
            subjects.checkpoint,
            subjects.capacity,
            students.scope,
            subjects.kind,
            subjects.audit_number,
            subjects.attribute,
            students.{{ context }} as group_value,
            students.weight,
            {{ sums }}
        from by_{{ context }} as students
        inner join subjects
            on
                students.model_version = subjects.model_version and students.checkpoint = subjects.checkpoint
                and students.capacity = subjects.capacity
        where subjects.kind in ('context', 'whole') and subjects.attribute = '{{ context }}'
    {%- endfor %}
),

figures as (
    {{ ews_audit_figures('members', by=by + ['kind', 'audit_number'], over_days=true, weight='weight') }}
)

select
    *,
    {{ ews_as_of() }} as audited_on,
    {{ ews_format_version() }} as format_version
from figures
