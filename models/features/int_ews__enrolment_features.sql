{%- set own_term = 'over (partition by student_key, term_id, term_day)' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
),

loads as (
    select
        point_key,
        cohort_key,
        credits as module_credits,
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
    {{ ews_peer_percentile('credits_this_term') }} as load_percentile
from loads
