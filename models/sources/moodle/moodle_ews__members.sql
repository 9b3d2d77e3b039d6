with roles as (
    select * from {{ ref('moodle_ews__roles') }}
),

courses as (
    select * from {{ ref('moodle_ews__courses') }}
),

methods as (
    {{ ews_platform_table('enrol') }}
),

enrolments as (
    {{ ews_platform_table('user_enrolments') }}
),

totals as (
    select * from {{ ref('moodle_ews__marks') }}
    where is_total and score is not null
),

-- Unenrolling deletes the row. Without the log's copy, a past class would lose exactly those who left it.
spells as (
    select
        methods.courseid,
        enrolments.userid,
        enrolments.timestart,
        enrolments.timeend,
        enrolments.timecreated,
        case
            when enrolments.status <> '0' then enrolments.timemodified
            when methods.status <> '0' then methods.timemodified
        end as suspended_at,
        cast(null as bigint) as removed_at
    from enrolments
    inner join methods on enrolments.enrolid = methods.id

    union

    select
        cast(course_id as bigint) as courseid,
        relateduserid as userid,
        deleted_timestart as timestart,
        deleted_timeend as timeend,
        deleted_timecreated as timecreated,
        case when deleted_status <> 0 then deleted_timemodified end as suspended_at,
        traced_at as removed_at
    from {{ ref('moodle_ews__events') }}
    where trace = 'unenrolled'
),

dated as (
    select
        spells.*,
        roles.was_student and (spells.removed_at is not null or not roles.is_staff) as is_student,
        -- An enrolment that starts with its course is known from when it was made.
        case
            when spells.timestart > courses.startdate + 86400 then greatest(spells.timestart, spells.timecreated)
            else coalesce(nullif(spells.timecreated, 0), spells.timestart)
        end as joined_at,
        case
            when courses.has_relative_dates then greatest(
                coalesce(nullif(spells.timestart, 0), spells.timecreated) - courses.startdate, 0
            )
        end as seconds_behind
    from spells
    left join roles on spells.courseid = roles.courseid and spells.userid = roles.userid
    left join courses on {{ ews_id('spells.courseid') }} = courses.course_id
)

select
    {{ ews_id('dated.courseid') }} as course_id,
    {{ ews_id('dated.courseid') }} as home_course_id,
    {{ ews_id('dated.userid') }} as user_id,
    coalesce(dated.is_student, false) as is_student,
    {{ ews_unix_date('dated.joined_at') }} as joined_on,
    {{ ews_unix_date('coalesce(dated.suspended_at, dated.removed_at)') }} as left_on,
    {{ ews_unix_date('dated.timeend') }} as closed_on,
    100 * {{ ews_ratio('totals.score', 'totals.max_score') }} as total,
    {{ ews_unix_date('totals.released_at') }} as total_known_on,
    dated.removed_at,
    dated.seconds_behind
from dated
left join totals
    on
        dated.courseid = totals.courseid and dated.userid = totals.userid
        -- The total as it stood when they were unenrolled, or stands now.
        and coalesce(dated.removed_at, {{ 2 ** 40 }}) >= totals.released_at
        and coalesce(dated.removed_at, {{ 2 ** 40 }}) < coalesce(totals.replaced_at, {{ 2 ** 41 }})
