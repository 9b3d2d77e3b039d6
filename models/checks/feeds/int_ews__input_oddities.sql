{#- What looks broken without any earlier build to compare with. Once accepted, each stays accepted while it lasts. -#}
{%- set top_mark = 'percentile_cont(0.9) within group (order by case when final_mark > 0 then final_mark end)' -%}

with traces as (
    select * from {{ ref('int_ews__enrolment_traces') }}
),

-- The mark that a tenth reach says what the scale is, whatever the share of fails or a stray value.
top_marks as (
    {%- for module in ["''", 'module_id'] %}
        select term_id, {{ module }} as module_id, {{ top_mark }} as top_mark, count(final_mark) as marks
        from traces
        group by term_id{{ ', module_id' if not loop.first }}
        having {{ ews_count_if('final_mark > 0') }} >= greatest(20, count(*) / 4.0)
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

scales as (
    select
        own.*,
        percentile_cont(0.5) within group (order by other_terms.top_mark) as usual_top_mark
    from top_marks as own
    inner join top_marks as other_terms on own.term_id <> other_terms.term_id and other_terms.module_id = ''
    group by own.term_id, own.module_id, own.top_mark, own.marks
),

running_terms as (
    select term_id from traces
    where is_studying
),

users as (
    select 'activity' as feed, student_id, module_id, term_id from {{ ref('int_ews__logged_enrolments') }}
    where last_active_on is not null and term_id in (select running_terms.term_id from running_terms)

    union

    select 'submissions' as feed, submissions.student_id, assessments.module_id, assessments.term_id
    from {{ ref('stg_ews__submissions') }} as submissions
    inner join {{ ref('stg_ews__assessments') }} as assessments on submissions.assessment_id = assessments.assessment_id
    where assessments.term_id in (select running_terms.term_id from running_terms)
),

matches as (
    select
        users.feed,
        users.term_id,
        count(*) as users,
        count(traces.student_id) as matched
    from users
    left join traces
        on
            users.student_id = traces.student_id
            and users.module_id = traces.module_id
            and users.term_id = traces.term_id
    group by users.feed, users.term_id
),

exits as (
    select
        term_id,
        module_id,
        withdrawn_on,
        count(*) as leavers,
        sum(count(*)) over (partition by term_id, withdrawn_on) as leavers_in_term
    from {{ ref('int_ews__spells') }}
    where
        replaced_on is null and not is_leave
        and withdrawn_on >= {{ ews_add_days('starts_on', ews_setting('census_day')) }}
    group by term_id, module_id, withdrawn_on
),

classes as (
    select term_id, module_id, count(*) as enrolments from traces
    group by term_id, module_id
),

enrolled as (
    select term_id, sum(enrolments) as enrolments from classes
    group by term_id
)

select
    {{ ews_count_columns(
        "'scale'", 'marks', scope="case when module_id = '' then 'term' else 'module' end", term_id='term_id', subject='module_id',
        detail=ews_sentence([
            "'the marks look to be on another scale: the top tenth start at '", 'cast(top_mark as decimal(18, 1))',
            "', against '", 'cast(usual_top_mark as decimal(18, 1))', "' in other terms.'"
        ])
    ) }}
from scales
where top_mark / usual_top_mark not between case when module_id = '' then 0.6 else 0.3 end and 2.5

union all

select
    {{ ews_count_columns(
        "concat('unmatched_', matches.feed)", 'matches.users - matches.matched', scope="'term'", term_id='matches.term_id',
        detail="'hardly any student_id and module_id match an enrolment.'"
    ) }}
from matches
inner join enrolled on matches.term_id = enrolled.term_id
-- Staff and other campuses add users who match nothing, but they take no match away.
where
    matches.users >= greatest(20, enrolled.enrolments / 4.0)
    and 10 * matches.matched < least(matches.users, enrolled.enrolments)

union all

select
    {{ ews_count_columns(
        "concat('stalled_', feed)", 'students', scope="'group'", term_id='term_id', subject='attribute', part='lower(group_value)',
        detail=ews_sentence([
            "'next to nothing has come for '", 'attribute', "' = '", 'lower(group_value)', "' in '", 'days',
            "' days, while their classmates carry on.'"
        ])
    ) }}
from {{ ref('int_ews__stalled_groups') }}

union all

select
    {{ ews_count_columns(
        "'mass_exit'", 'max(exits.leavers)', scope="'module'", term_id='exits.term_id', subject='exits.module_id',
        detail=ews_sentence([
            "'most students left on '", 'min(exits.withdrawn_on)',
            "', and would all be at risk. If teaching ended then, give them the status completed, or correct ends_on.'"
        ])
    ) }}
from exits
inner join enrolled on exits.term_id = enrolled.term_id
inner join classes on exits.term_id = classes.term_id and exits.module_id = classes.module_id
where
    (exits.leavers >= 20 and 2 * exits.leavers > classes.enrolments)
    or (exits.leavers_in_term >= 20 and 2 * exits.leavers_in_term > enrolled.enrolments)
group by exits.term_id, exits.module_id
