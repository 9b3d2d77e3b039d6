{%- set cohort = 'over (partition by scoring_points.cohort_key)' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
    where has_platform_evidence
),

activity_totals as (
    select * from {{ ref('int_ews__activity_totals') }}
),

coursework as (
    select * from {{ ref('int_ews__coursework_features') }}
),

traces as (
    select
        scoring_points.point_key,
        coalesce(activity_totals.active_days, 0) as active_days,
        coalesce(coursework.work_handed_in, 0) as work_handed_in,
        coalesce(coursework.work_due, 0) as work_due,
        avg(activity_totals.active_days) {{ cohort }} as peer_active_days,
        5 * count(activity_totals.point_key) {{ cohort }} >= count(*) {{ cohort }} as is_module_logged
    from scoring_points
    left join activity_totals on scoring_points.point_key = activity_totals.point_key
    left join coursework on scoring_points.point_key = coursework.point_key
)

select
    point_key,
    case
        when not is_module_logged then 'module_not_logged'
        -- One stray visit is not contact.
        when active_days <= 1 and work_handed_in = 0 and work_due > 0 then 'no_contact'
        -- With nothing due yet, an absent student and an offline one look the same.
        when active_days = 0 then 'too_thin'
        -- Keeping up with the work, with hardly a visit beyond those needed to hand it in.
        when
            work_handed_in > 0 and 2 * work_handed_in >= work_due
            and 10 * (active_days - work_handed_in) <= peer_active_days
            and 3 * active_days <= peer_active_days
            then 'too_thin'
        else 'observed'
    end as observation
from traces
