{%- set max_mark = ews_setting('max_mark') -%}
{%- set same_result = 'over (partition by student_id, module_id, term_id, enrolled_on, released_on, credits)' %}

with input_rows as (
    {{ ews_matched_input('enrolments') }}
),

terms as (
    select * from {{ ref('stg_ews__terms') }}
),

grades as (
    select * from {{ ref('stg_ews__grades') }}
),

statuses as (
    {{ ews_words('enrolment_status') }}
),

flagged as (
    select
        input_rows.*,
        terms.starts_on,
        terms.ends_on,
        statuses.meaning as known_status,
        grades.outcome as grade_outcome,
        -- Extra credit can take a mark a little over the top of the scale.
        input_rows.final_mark not between 0 and 1.2 * {{ max_mark }} as is_odd_mark,
        input_rows.enrolled_on > terms.ends_on as is_odd_start,
        input_rows.withdrawn_on < input_rows.enrolled_on and input_rows.enrolled_on <= terms.ends_on as is_odd_exit,
        input_rows.result_known_on < terms.starts_on
        or (input_rows.result_known_on < input_rows.enrolled_on and input_rows.enrolled_on <= terms.ends_on)
            as is_odd_release
    from input_rows
    left join terms on input_rows.term_id = terms.term_id
    left join grades on lower(input_rows.final_grade) = grades.grade
    left join statuses on {{ ews_word('input_rows.status') }} = statuses.word
),

sound as (
    select
        *,
        case when not is_odd_mark then final_mark end as mark,
        coalesce(
            case when is_odd_release is not true then result_known_on end,
            {{ ews_add_days('ends_on', ews_setting('marking_lag_days')) }}
        ) as released_on,
        -- Many registries close every enrolment as the term ends, which is no withdrawal.
        case
            when
                withdrawn_on < ends_on and is_odd_exit is not true
                and coalesce(known_status, 'withdrawn') in ('withdrawn', 'leave')
                then withdrawn_on
        end as left_on
    from flagged
),

results as (
    select
        *,
        case
            when left_on is not null or grade_outcome in ('withdrawn', 'none', 'transfer') then null
            when mark is not null then cast(mark as {{ ews_text() }})
            when grade_outcome is not null then lower(final_grade)
        end as given_result
    from sound
)

select
    *,
    given_result is not null and min(given_result) {{ same_result }} <> max(given_result) {{ same_result }}
        as is_conflicting
from results
