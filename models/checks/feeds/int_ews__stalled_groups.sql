{#-
    A feature never reads an attribute, so it cannot make allowance for a feed that stops for one
    group: the build has to stop. A short window finds a large group soon, and a long one a small group.
-#}
{%- set windows = [
    ('submissions', 2), ('submissions', 4), ('submissions', 7), ('submissions', 14),
    ('activity', 4), ('activity', 7), ('activity', 14),
] -%}
{%- set module = 'over (partition by feed, days, term_id, module_id, attribute)' -%}
{%- set group = 'term_id, attribute, group_value' -%}

with traces as (
    select * from {{ ref('int_ews__enrolment_traces') }}
),

memberships as (
    select student_id, attribute, group_value from {{ ref('stg_ews__student_attributes') }}
    where group_value is not null
    {%- for column in ['programme_id', 'study_mode'] %}
        union all
        select distinct student_id, '{{ column }}' as attribute, {{ column }} as group_value from traces
        where is_studying
    {%- endfor %}
),

habits as (
    select
        memberships.attribute,
        memberships.group_value,
        avg(coalesce(traces.hand_ins, 0)) as hand_ins,
        avg(coalesce(traces.active_days, 0)) as active_days,
        count(distinct case when traces.is_studying then traces.student_id end) as students
    from traces
    inner join memberships on traces.student_id = memberships.student_id
    group by memberships.attribute, memberships.group_value
),

windows as (
    {%- for feed, days in windows %}
        select '{{ feed }}' as feed, {{ days }} as days{{ ' union all' if not loop.last }}
    {%- endfor %}
),

cells as (
    select
        windows.feed,
        windows.days,
        traces.term_id,
        traces.module_id,
        memberships.attribute,
        memberships.group_value,
        count(*) as enrolments,
        {{ ews_count_if(
            "case when windows.feed = 'activity' then traces.last_active_on else traces.last_hand_in_on end >= "
            ~ ews_add_days(ews_as_of(), '-windows.days')
        ) }} as seen
    from traces
    inner join memberships on traces.student_id = memberships.student_id
    cross join windows
    where traces.is_studying
    group by
        windows.feed, windows.days, traces.term_id, traces.module_id, memberships.attribute, memberships.group_value
),

-- Against the rest of the same module, so that a reading week or a placement is no stall.
compared as (
    select
        *,
        sum(enrolments) {{ module }} as class_size,
        sum(enrolments) {{ module }} - enrolments as classmates,
        sum(seen) {{ module }} - seen as classmates_seen
    from cells
),

silences as (
    select feed, days, {{ group }}
    from compared
    group by feed, days, {{ group }}
    -- Under a tenth of the classmates' rate (a Mantel-Haenszel ratio), with enough of both to tell.
    having
        sum({{ ews_ratio('classmates_seen * enrolments', 'class_size') }})
        > greatest(15, 10 * sum({{ ews_ratio('seen * classmates', 'class_size') }}))
)

select
    silences.feed,
    silences.term_id,
    silences.attribute,
    silences.group_value,
    min(silences.days) as days,
    max(habits.students) as students
from silences
inner join habits on silences.attribute = habits.attribute and silences.group_value = habits.group_value
where
    habits.students >= {{ ews_fewest_watched() }}
    -- A group that has always studied away from the platform has not gone quiet.
    and case
        when silences.feed = 'activity'
            then 3 * habits.active_days >= (select avg(coalesce(traces.active_days, 0)) from traces)
        else 3 * habits.hand_ins >= (select avg(coalesce(traces.hand_ins, 0)) from traces)
    end
group by silences.feed, silences.term_id, silences.attribute, silences.group_value
