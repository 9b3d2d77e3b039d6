with own as (
    {{ ews_connector('courses') }}
),

days as (
    select course_id, occurred_on, sum(events) as events from ({{ ews_connector('events') }}) as events
    where left_out is null
    group by course_id, occurred_on
),

listed as (
    select distinct lower(course_id) as course_id from ({{ ews_source_input('courses') }}) as courses
),

in_use as (
    select home_course_id as course_id from ({{ ews_connector('members') }}) as members
    union
    select course_id from days
),

courses as (
    select
        in_use.course_id,
        own.code,
        own.term_id,
        own.starts_on,
        own.ends_on,
        coalesce(own.name, in_use.course_id) as name
    from in_use
    left join own on in_use.course_id = own.course_id
    left join listed on lower(in_use.course_id) = listed.course_id
    where listed.course_id is null
),

terms as (
    select * from ({{ ews_source_input('terms') }}) as terms
    where starts_on is not null
),

modules as (
    select distinct module_id, lower(term_id) as term_id, {{ ews_plain_words('module_id') }} as words
    from ({{ ews_source_input('enrolments') }}) as enrolments
),

-- A course that is used again has only its latest dates, so the terms in which it was busy count too.
busy as (
    select days.course_id, terms.term_id
    from (select *, sum(events) over (partition by course_id) as all_events from days) as days
    inner join terms on days.occurred_on between terms.starts_on and terms.ends_on
    group by days.course_id, terms.term_id, days.all_events
    having 10 * sum(days.events) >= days.all_events
),

runs as (
    select
        courses.*,
        terms.term_id as run,
        concat(' ', {{ ews_plain_words('courses.name') }}, ' ') as words,
        abs({{ ews_days_between('terms.starts_on', 'courses.starts_on') }})
        + coalesce(abs({{ ews_days_between('terms.ends_on', 'courses.ends_on') }}), 0) as days_apart
    from courses
    cross join terms
    left join busy on courses.course_id = busy.course_id and terms.term_id = busy.term_id
    where
        busy.term_id is not null or lower(courses.term_id) = lower(terms.term_id)
        or abs({{ ews_days_between('terms.starts_on', 'courses.starts_on') }}) <= 28

    union all

    select *, term_id as run, concat(' ', {{ ews_plain_words('name') }}, ' ') as words, 0 as days_apart
    from courses
    where starts_on < ends_on and not exists (select 1 from terms)
),

guesses as (
    select runs.course_id, modules.module_id, runs.run as term_id
    from runs
    inner join modules on lower(runs.run) = modules.term_id
    where position(concat(' ', modules.words, ' ') in runs.words) > 0 and modules.words <> ''

    union

    -- With no enrolments to name the modules, a course is a module of its own, in the term nearest its dates.
    select course_id, code as module_id, run as term_id
    from (select *, row_number() over (partition by course_id order by days_apart, run) as place from runs) as ranked
    where place = 1 and days_apart is not null and not exists (select 1 from modules)
)

select
    courses.course_id,
    guesses.module_id,
    guesses.term_id,
    courses.name,
    courses.starts_on
from courses
left join guesses on courses.course_id = guesses.course_id
