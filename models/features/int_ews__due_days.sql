{%- set spell = [
    'enrolment_key', 'starts_on', 'ends_on', 'known_on', 'replaced_on', 'withdrawn_on', 'enrolled_on',
    'prior_attempts', 'programme_id', 'study_mode', 'credits',
] -%}
{%- set work = [
    'enrolment_key', 'set_work.assessment_id', 'is_set', 'set_work.kind', 'set_work.weight', 'set_work.is_optional',
    'class_due_on', 'excused_on', 'set_work.due_on', 'is_doubtful',
] -%}
{%- set hand_in = ['enrolment_key', 'set_work.assessment_id', 'submitted_on', 'is_timed', 'seconds_spent'] -%}
{%- set result = ['enrolment_key', 'starts_on', 'credits', 'outcome', 'known_on', 'final_mark'] -%}

with assessments as (
    select * from {{ ref('stg_ews__assessments') }}
),

-- Everything that a feature reads. A record counts for its own term and, once `known_on`, for all.
records as (
    select term_id, cast(null as date) as known_on, sum({{ ews_row_hash(spell) }}) as checksum
    from {{ ref('int_ews__spells') }}
    group by term_id
    union all
    select
        assessments.term_id, null as known_on,
        sum(
            {{ ews_row_hash(work) }}
            + case when set_work.submitted_on <= assessments.ends_on then {{ ews_row_hash(hand_in) }} else 0 end
        ) as checksum
    from {{ ref('int_ews__set_work') }} as set_work
    inner join assessments on set_work.assessment_id = assessments.assessment_id
    where set_work.is_set or set_work.submitted_on <= assessments.ends_on
    group by assessments.term_id
    union all
    select
        assessments.term_id, null as known_on,
        sum({{ ews_row_hash(['scores.assessment_id', 'student_id', 'score', 'known_on']) }}) as checksum
    from {{ ref('int_ews__counted_scores') }} as scores
    inner join assessments on scores.assessment_id = assessments.assessment_id
    where scores.known_on <= assessments.ends_on
    group by assessments.term_id
    union all
    select term_id, null as known_on, sum(checksum) as checksum
    from {{ ref('int_ews__logged_enrolments') }}
    group by term_id
    union all
    select term_id, known_on, sum({{ ews_row_hash(result) }}) as checksum
    from {{ ref('int_ews__results') }}
    group by term_id, known_on
    union all
    select term_id, finished_on as known_on, {{ ews_row_hash(['module_id', 'finished_on']) }} as checksum
    from {{ ref('int_ews__cohorts') }}
),

terms as (
    select
        terms.term_id,
        terms.ends_on,
        cast(sum(records.checksum) as bigint) as checksum
    from {{ ref('stg_ews__terms') }} as terms
    inner join records on terms.term_id = records.term_id or terms.ends_on >= records.known_on
    group by terms.term_id, terms.ends_on
),

days as (
    select
        scoring_days.*,
        cast('{{ ews_feature_code() }}' as {{ ews_text() }}) as code,
        -- A running term has none, since its records change every day.
        case when terms.ends_on < {{ ews_as_of() }} then terms.checksum + {{ ews_row_hash([
            "cast('" ~ ews_feature_code() ~ "' as " ~ ews_text() ~ ')', 'scoring_days.turn', 'scoring_days.is_whole',
        ]) }} end as basis
    from {{ ref('int_ews__scoring_days') }} as scoring_days
    inner join terms on scoring_days.term_id = terms.term_id
),

kept as (
    {{ ews_days_with_features() }}
)

select
    days.*,
    coalesce(days.basis <> kept.basis, true) as is_due
from days
left join kept on days.term_id = kept.term_id and days.term_day = kept.term_day
