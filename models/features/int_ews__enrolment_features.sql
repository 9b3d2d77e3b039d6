{%- set own_term = 'over (partition by student_key, term_id, checkpoint order by is_late_joiner)' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
)

select
    point_key,
    credits as module_credits,
    -- The window's order keeps a module joined late out of the load of those joined in time.
    count(*) {{ own_term }} as modules_this_term,
    sum(credits) {{ own_term }} as credits_this_term,
    {{ ews_days_between('enrolled_on', 'starts_on') }} as days_enrolled_before_start
from scoring_points
