{%- set so_far = 'over (partition by enrolment_key order by known_on)' -%}

with records as (
    select * from {{ ref('stg_ews__enrolments') }}
),

-- Each row is read with those before it and none after, so a later section cannot change the past.
combined as (
    select
        *,
        -- A student is enrolled while any of their rows is.
        case when count(withdrawn_on) {{ so_far }} = count(*) {{ so_far }} then max(withdrawn_on) {{ so_far }} end
            as left_on,
        max(case when is_leave then withdrawn_on end) {{ so_far }} as on_leave_from,
        {{ ews_count_if('withdrawn_on is null and not is_undated_withdrawal') }} {{ so_far }} = 0 as has_left,
        max(credits) over (partition by enrolment_key, known_on) as own_credits,
        {%- for column in ['credits', 'prior_attempts', 'programme_id', 'study_mode'] %}
            max({{ column }}) {{ so_far }} as any_{{ column }},
        {%- endfor %}
        -- A regrade repeats the enrolment; the first record describes it as it was during the term.
        row_number() over (
            partition by enrolment_key, known_on
            order by
                result_known_on asc, credits desc nulls last,
                md5(programme_id) asc nulls last, md5(study_mode) asc nulls last
        ) as record_number
    from records
),

in_order as (
    select
        *,
        lag(left_on) {{ so_far }} as last_left_on,
        lead(known_on) {{ so_far }} as replaced_on
    from combined
    where record_number = 1
)

select
    enrolment_key,
    student_key,
    student_id,
    module_id,
    term_id,
    starts_on,
    ends_on,
    known_on,
    replaced_on,
    has_left,
    left_on as withdrawn_on,
    any_prior_attempts as prior_attempts,
    coalesce(programme_id, any_programme_id, 'unknown') as programme_id,
    coalesce(study_mode, any_study_mode, 'unknown') as study_mode,
    -- A lab beside a lecture does not change what the module is worth.
    coalesce(case when last_left_on <= known_on then own_credits end, any_credits) as credits,
    coalesce(on_leave_from = left_on, false) as is_leave,
    -- A change of section can take a few days to go through. After a longer gap, the student starts afresh.
    nullif(
        coalesce(
            max(case when {{ ews_add_days('last_left_on', 7) }} < known_on then known_on end) {{ so_far }},
            min(known_on) {{ so_far }}
        ),
        cast('1900-01-01' as date)
    ) as enrolled_on
from in_order
