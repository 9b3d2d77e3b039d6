with terms as (
    select * from {{ ref('stg_ews__terms') }}
),

users as (
    select * from {{ ref('platform_ews__users') }}
),

members as (
    select
        *,
        row_number() over (order by course_id, user_id, joined_on, left_on, closed_on, home_course_id, total)
            as member_number
    from ({{ ews_connector('members') }}) as members
    where is_student
),

courses as (
    select * from {{ ref('platform_ews__courses') }}
),

-- In a course that is used again, an enrolment is for the first term that had not ended when it was made.
placed as (
    select
        members.*,
        courses.module_id,
        terms.term_id,
        terms.ends_on,
        row_number() over (
            partition by members.member_number
            order by
                (homes.course_id is null) asc, courses.is_own desc,
                case when coalesce(members.joined_on < terms.ends_on, true) then terms.starts_on end asc nulls last,
                terms.starts_on desc, courses.module_id asc
        ) as place
    from members
    inner join courses on members.course_id = courses.course_id
    inner join terms on lower(courses.term_id) = lower(terms.term_id)
    left join courses as homes
        on
            members.home_course_id = homes.course_id and homes.is_own
            and courses.module_id = homes.module_id and courses.term_id = homes.term_id
),

dated as (
    select
        *,
        -- A restored course's enrolments are made anew, long after the term.
        case when joined_on <= ends_on then joined_on end as enrolled_on,
        -- Whole classes are closed as teaching ends, which can be a little before the term does.
        least(left_on, case when {{ ews_add_days('closed_on', 14) }} < ends_on then closed_on end) as exit_on,
        greatest(total_known_on, {{ ews_add_days('ends_on', ews_setting('marking_lag_days')) }}) as result_known_on
    from placed
    where place = 1
)

select distinct
    users.student_id,
    dated.module_id,
    dated.term_id,
    dated.enrolled_on,
    case when dated.exit_on < dated.ends_on then greatest(dated.exit_on, dated.enrolled_on) end as withdrawn_on,
    dated.result_known_on,
    case
        when coalesce(dated.exit_on >= dated.ends_on, true) and dated.result_known_on < {{ ews_as_of() }}
            then dated.total * {{ ews_setting('max_mark') }} / 100
    end as final_mark
from dated
inner join users on dated.user_id = users.user_id
