{#- Neither input shapes a score, so no fault in their rows stops a build. -#}

with advisers as (
    select * from {{ ref('stg_ews__advisers') }}
),

contacts as (
    select * from {{ ref('stg_ews__contacts') }}
),

students as (
    select distinct student_id from {{ ref('stg_ews__ids') }}
    where id_column = 'student_id'
),

matched_contacts as (
    select
        contacts.*,
        students.student_id is null as is_stranger
    from contacts
    left join students on contacts.student_id = students.student_id
),

matched_advisers as (
    select
        min(advisers.student_id) as student_id,
        count(*) as listed,
        count(students.student_id) as matched
    from advisers
    left join students on advisers.student_id = students.student_id
)

{{ ews_union([
    ews_problem(
        'advisers', 'adviser_id', 'advisers', ["'Student '", 'student_id', "' has several advisers, and is listed for '", 'adviser_id', "'.'"],
        'Keep one row for each student and term.', severity='warning', where='advisers > 1'),
    ews_problem(
        'advisers', 'student_id', 'matched_advisers', ["'Most of its students, such as '", 'student_id', "', have no enrolment.'"],
        'Check that the ids match.', severity='warning', where='2 * matched < listed', count='max(listed - matched)'),
    ews_problem(
        'contacts', 'student_id', 'matched_contacts', ["'Student '", 'student_id', "' has no enrolment, so the contact does not count.'"],
        'Check that the ids match.', severity='warning', where='is_stranger'),
    ews_problem(
        'contacts', 'contacted_on', 'contacts', ["'Student '", 'student_id', "' has a result but no date, so the contact does not count.'"],
        'Fill in contacted_on.', severity='warning', where='contacted_on is null'),
    ews_problem(
        'contacts', 'result', 'contacts', ["'Student '", 'student_id', "' has the result '", 'written_result', "', which is read as no_reply.'"],
        'Write reached, no_reply or not_needed.', severity='warning', where='not is_understood'),
]) }}
