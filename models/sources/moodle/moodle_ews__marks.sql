{%- set never = 2 ** 40 -%}
{%- set grade_columns = 'itemid, userid, finalgrade, rawgrademax, hidden, excluded, timemodified' -%}
{%- set of_grade = 'over (partition by itemid, userid order by is_current, timemodified, id)' -%}
{%- set of_item = 'over (partition by itemid order by is_current, timemodified, id)' -%}
{%- set in_order = 'over (partition by itemid, userid order by released_at)' -%}

with items as (
    {{ ews_platform_table('grade_items') }}
),

-- A row of history is the state after a change. A deletion, action 3, only repeats the last.
item_rows as (
    select oldid as itemid, hidden, grademax, timemodified, id, false as is_current
    from ({{ ews_platform_table('grade_items_history') }}) as history
    where coalesce(action, 1) <> 3
    union all
    select id as itemid, hidden, grademax, timemodified, id, true as is_current from items
),

grade_rows as (
    select {{ grade_columns }}, id, false as is_current
    from ({{ ews_platform_table('grade_grades_history') }}) as history
    where coalesce(action, 1) <> 3
    union all
    select {{ grade_columns }}, 0 as id, true as is_current from ({{ ews_platform_table('grade_grades') }}) as grades
),

-- Today's row is dated by the marking, which can be earlier than its release. It never predates the history.
item_states as (
    select *, coalesce(lead(began_at) {{ of_item }}, {{ never }}) as ended_at
    from (
        select *, case when row_number() {{ of_item }} = 1 then 0 else max(timemodified) {{ of_item }} end as began_at
        from item_rows
    ) as begun
),

grade_states as (
    select *, coalesce(lead(began_at) {{ of_grade }}, {{ never }}) as ended_at
    from (select *, max(timemodified) {{ of_grade }} as began_at from grade_rows) as begun
),

-- `hidden` is 0 for shown, 1 for hidden, and otherwise the time at which it shows.
states as (
    select
        grade_states.itemid,
        grade_states.userid,
        items.courseid,
        items.itemtype = 'course' as is_total,
        -- A total is out of the work that this student has marks for.
        case when items.itemtype = 'course' then grade_states.rawgrademax end as own_max,
        coalesce(item_states.grademax, items.grademax) as grademax,
        -- A scale counts its steps from 1.
        case when items.gradetype = 2 then 1 else 0 end as lowest,
        items.grademax as todays_max,
        grade_states.finalgrade,
        greatest(grade_states.began_at, item_states.began_at, grade_states.hidden, item_states.hidden, 1)
            as released_at,
        least(grade_states.ended_at, item_states.ended_at) as ended_at
    from grade_states
    inner join item_states on grade_states.itemid = item_states.itemid
    inner join items on grade_states.itemid = items.id
    where
        -- A total that Moodle worked out may have no date. It is a result only once the term is over.
        grade_states.finalgrade is not null and (grade_states.began_at > 0 or items.itemtype = 'course')
        and coalesce(grade_states.hidden, 0) <> 1 and coalesce(item_states.hidden, 0) <> 1
        and coalesce(items.gradetype, 1) in (1, 2) and items.itemtype in ('mod', 'manual', 'course')
),

shown as (
    select
        *,
        -- A mark from before the maximum was changed is put on today's.
        (finalgrade - lowest) * {{ ews_ratio('todays_max - lowest', 'coalesce(own_max, grademax) - lowest') }} as score
    from states
    where released_at < ended_at and {{ ews_unix_date('released_at') }} < {{ ews_as_of() }}
),

changes as (
    select *, lag(score) {{ in_order }} as earlier_score from shown
)

select
    courseid,
    itemid,
    userid,
    is_total,
    score,
    todays_max - lowest as max_score,
    released_at,
    lead(released_at) {{ in_order }} as replaced_at
from changes
where earlier_score is null or score <> earlier_score

union all

-- An exclusion has no score. It holds the time at which it was made, or else just 1.
select
    items.courseid,
    grade_states.itemid,
    grade_states.userid,
    false as is_total,
    null as score,
    null as max_score,
    min(case
        when grade_states.excluded > 1 then grade_states.excluded
        when grade_states.excluded = 1 then grade_states.began_at
    end) as released_at,
    null as replaced_at
from grade_states
inner join items on grade_states.itemid = items.id
group by items.courseid, grade_states.itemid, grade_states.userid
having max(case when grade_states.ended_at = {{ never }} then grade_states.excluded end) > 0
