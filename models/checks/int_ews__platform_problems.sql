{%- set platform = ews_setting('platform') | string -%}
{%- set one_row = '(select 1 as nothing) as one_row' -%}
{%- set course = ["'Course '", 'course_id'] -%}
{%- set checks = ews_platform_table_problems() -%}

{%- for fate, events in ews_harmless_fates().items() -%}
    {%- do checks.append(ews_problem(
        platform, 'log', 'tally', [ews_literal('Events ' ~ events ~ ' are left out.')], 'Nothing.',
        severity='note', where="fate = '" ~ fate ~ "' and events > 0", count='sum(events)'
    )) -%}
{%- endfor -%}

{%- set stand_ins = {
    'terms': 'The terms are dated from the courses of the platform.',
    'enrolments': 'The enrolments come from the platform. They have no programme, study mode or credits, a withdrawal is'
        ~ ' a removal from the course, and the result is the course total, which can leave out exams and missed work.',
} -%}
{%- for name, text in stand_ins.items() if ews_is_from_platform(name) -%}
    {%- do checks.append(ews_problem(
        name, 'term_id', one_row, [ews_literal(text)], "Give the registry's " ~ name ~ ', if you can get them.', severity='warning'
    )) -%}
{%- endfor -%}

{%- if platform == 'moodle' and ews_is_from_platform('enrolments') -%}
    {%- do checks.append(ews_problem(
        'enrolments', 'withdrawn_on', 'terms', ["'The log does not reach back to term '", 'term_id', "', so those who were unenrolled from it are lost.'"],
        'Such a term flatters its students. Blank the module of each of its courses, or give the enrolments yourself.',
        severity='warning', where=ews_add_days('starts_on', 14) ~ ' < (select min(occurred_on) from log_days)'
    )) -%}
{%- endif -%}

{%- if not ews_setting('time_zone') and platform != 'moodle_logs' -%}
    {%- do checks.append(ews_problem(
        platform, 'time', one_row, ["'Days end at midnight UTC, so a deadline or a visit can fall on the wrong one.'"],
        'Set ews_time_zone.', severity='warning'
    )) -%}
{%- endif -%}

with courses as (
    select * from {{ ref('platform_ews__courses') }}
),

terms as (
    select * from {{ ref('stg_ews__terms') }}
),

events as (
    {{ ews_connector('events') }}
),

tally as (
    select * from {{ ref('platform_ews__tally') }}
),

taught as (
    select distinct term_id from {{ ref('stg_ews__enrolments') }}
),

uses as (
    select distinct courses.course_id, terms.term_id
    from courses
    inner join terms on lower(courses.term_id) = lower(terms.term_id)
    where terms.starts_on < {{ ews_as_of() }} and terms.term_id in (select taught.term_id from taught)
),

matches as (
    select
        uses.term_id,
        sum(case when tally.fate = 'used' then tally.people else 0 end) as matched,
        sum(case when tally.fate = 'no_enrolment' then tally.people else 0 end) as unmatched
    from tally
    inner join uses on tally.course_id = uses.course_id
    group by uses.term_id
),

log_days as (
    select occurred_on, lag(occurred_on) over (order by occurred_on) as day_before
    from (
        select distinct occurred_on from events
        where left_out is null and occurred_on < {{ ews_as_of() }}
    ) as days
),

-- Two weeks of a term with no event from anybody were not logged, or not fetched in time.
gaps as (
    select terms.term_id, log_days.occurred_on, greatest(terms.starts_on, log_days.day_before) as unseen_from
    from log_days
    inner join terms on log_days.occurred_on between terms.starts_on and terms.ends_on
)

{{ ews_union(checks + [
    ews_odd_rows(platform, 'tally', [{
        'column': 'log', 'when': "fate = 'unreadable'", 'fix': 'Such rows are left out. Export the log again, and do not save it from a spreadsheet.',
        'example': ["coalesce(example, 'A row of the log has no time that can be read.')"],
    }], term=none, module=none, weight='events', fewest=100),
    ews_problem(
        'courses', 'course_id', 'tally', course + ["' has no module and term, so what its students do there is left out.'"],
        'Nothing, for a sandbox. Otherwise add it to courses, which `ews init --platform ' ~ platform ~ '` drafts.',
        severity='warning', where="fate = 'no_course'", count='sum(events)'),
    ews_problem(
        'courses', 'course_id', '(select count(*) as found from uses) as totals',
        ["'No course is matched to a term that has begun and has enrolments.'"],
        'Give each course its module_id and term_id in courses, which `ews init --platform ' ~ platform ~ '` drafts.',
        where='found = 0 and exists (select 1 from tally where people > 0)'),
    ews_problem(
        platform, 'student_id', 'tally', course + ["' has the user '", 'example', "', who is not enrolled on its module, and is left out.'"],
        'Nothing, if these are staff or visitors. Otherwise check courses, and match the ids with student_aliases.',
        severity='warning', where="fate = 'no_enrolment'", count='sum(events)'),
    ews_problem(
        platform, 'student_id', 'matches', ["'In term '", 'term_id', "', only '", 'matched', "' of the '", 'matched + unmatched', "' people in its courses match an enrolment.'"],
        'Check courses, and match the ids with student_aliases.',
        where='unmatched > 9 * matched and (unmatched >= 20 or not exists (select 1 from matches as others where others.matched > 0))'),
    ews_problem(
        'activity', 'occurred_at', 'gaps', ["'In term '", 'term_id', "', the log has nothing between '", 'unseen_from', "' and '", 'occurred_on', "'.'"],
        'Students are compared on the days that it has. Nothing can be done, unless you have an older copy of it.',
        severity='note', where=ews_days_between('unseen_from', 'occurred_on') ~ ' > 14'),
]) }}
