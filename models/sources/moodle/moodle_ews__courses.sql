with courses as (
    {{ ews_platform_table('course') }}
),

dated as (
    select
        *,
        {{ ews_unix_date('startdate') }} as starts_on,
        {{ ews_unix_date('enddate') }} as ends_on
    from courses
)

select
    {{ ews_id('id') }} as course_id,
    coalesce(idnumber, shortname) as code,
    concat_ws(' ', shortname, nullif(idnumber, shortname)) as name,
    -- Moodle has no terms, so the month in which a course starts stands for one.
    left({{ ews_id('starts_on') }}, 7) as term_id,
    starts_on,
    ends_on,
    startdate,
    coalesce(relativedatesmode = 1, false) as has_relative_dates
from dated
