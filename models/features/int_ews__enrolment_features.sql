{%- set own_term = 'over (partition by student_key, term_id, checkpoint order by is_late_joiner)' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

loads as (
    select
        point_key,
        cohort_key,
        is_late_joiner,
        credits as module_credits,
        -- The window's order keeps a module joined late out of the load of those joined in time.
        count(*) {{ own_term }} as modules_this_term,
        {{ ews_round('sum(credits) ' ~ own_term) }} as credits_this_term,
        {{ ews_days_between('enrolled_on', 'starts_on') }} as days_enrolled_before_start
    from scoring_points
)

select
    point_key,
    module_credits,
    modules_this_term,
    credits_this_term,
    days_enrolled_before_start,
    -- The same credits are a light load in a long term and a heavy one in a summer school.
    {{ ews_peer_percentile('(case when not is_late_joiner then credits_this_term end)') }} as load_percentile
from loads
