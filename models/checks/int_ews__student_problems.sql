with students as (
    {{ ews_matched_input('students') }}
),

attributes as (
    select * from {{ ref('stg_ews__student_attributes') }}
),

enrolled as (
    select distinct student_id, term_id from {{ ref('stg_ews__enrolments') }}
),

persistence as (
    select * from {{ ref('stg_ews__persistence') }}
),

answers as (
    select
        *,
        {{ ews_count_if('persisted') }} over (partition by student_id, term_id) > 0
        and {{ ews_count_if('not persisted') }} over (partition by student_id, term_id) > 0 as is_conflicting
    from ({{ ews_matched_input('persistence') }}) as matched
),

aliases as (
    select * from {{ ref('stg_ews__student_aliases') }}
),

other_cases as (
    select spelling from {{ ref('stg_ews__ids') }}
    where id_column = 'student_id' and is_ambiguous
),

unlisted as (
    select distinct enrolled.student_id
    from enrolled
    left join students on enrolled.student_id = students.student_id
    where students.student_id is null and exists (select 1 from attributes)
),

unmatched as (
    select persistence.*
    from persistence
    left join enrolled on persistence.student_id = enrolled.student_id and persistence.term_id = enrolled.term_id
    where enrolled.student_id is null
)

{{ ews_union([
    ews_problem(
        'students', 'student_id', 'unlisted', ["'Student '", 'student_id', "' is enrolled but not listed, and is audited in the group unknown.'"],
        'Add the missing students, or check that the ids match.', severity='warning'),
    ews_problem(
        'enrolments', 'student_id', 'other_cases', ["'The id '", 'spelling', "' differs from another only in case, and is read as another student.'"],
        'Nothing, if it is. Otherwise list the student once in students, or join the ids in student_aliases.', severity='note'),
    ews_odd_rows('student_aliases', 'aliases', [
        {
            'column': 'alias_id', 'when': 'student_id is null', 'fix': 'It is not used. Give each alias one student.',
            'example': ["'The alias '", 'alias_id', "' leads to several students, or round in a circle.'"],
        },
        {
            'column': 'alias_id', 'when': 'is_chained', 'severity': 'note', 'bulk': 0.2,
            'example': ["'The alias '", 'alias_id', "' leads to an id that is itself an alias.'"],
            'fix': "Nothing, for a merged id. If one system's ids can equal another's, give them a prefix.",
        },
    ], term=none, module=none),
    ews_odd_rows('persistence', 'answers', [{
        'column': 'persisted', 'when': 'is_conflicting', 'fix': 'Neither counts. Keep one row for each student and term.',
        'example': ["'Student '", 'student_id', "' has duplicate rows for term '", 'term_id', "' that disagree.'"],
    }], module=none),
    ews_problem(
        'persistence', 'student_id', 'unmatched', ["'Student '", 'student_id', "' has no enrolment in term '", 'term_id', "', and is left out.'"],
        'Check that the ids and terms match.', severity='warning'),
]) }}

union all

select
    'students' as input_name,
    attribute as column_name,
    count(*) as rows_affected,
    concat('The column ', attribute, ' looks like a name, an id or free text, so it is not audited.') as example,
    'warning' as severity,
    'Remove it, or put its values into a few groups.' as fix
from attributes
where is_refused
group by attribute
