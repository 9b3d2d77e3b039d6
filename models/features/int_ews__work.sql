{%- set peers = 'over (partition by cohort_key, assessment_id)' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
    where has_platform_evidence
),

assessments as (
    select * from {{ ref('stg_ews__assessments') }}
),

submissions as (
    select * from {{ ref('stg_ews__submissions') }}
),

attempts as (
    select
        scoring_points.point_key,
        submissions.assessment_id,
        submissions.submitted_on,
        submissions.seconds_spent,
        submissions.submitted_at,
        submissions.score_known_on,
        submissions.marked_at,
        case when submissions.score_known_on < scoring_points.cutoff_date then submissions.score end as score
    from submissions
    inner join assessments on submissions.assessment_id = assessments.assessment_id
    inner join scoring_points
        on
            submissions.student_id = scoring_points.student_id
            and assessments.module_id = scoring_points.module_id
            and assessments.term_id = scoring_points.term_id
            and submissions.submitted_on < scoring_points.cutoff_date
),

numbered as (
    select
        *,
        row_number() over (
            partition by point_key, assessment_id
            order by (score is null) asc, submitted_at desc, score_known_on desc, marked_at desc nulls last
        ) as recency
    from attempts
),

-- The first attempt says when the work came in, and the latest marked one what it scored.
hand_ins as (
    select
        point_key,
        assessment_id,
        min(submitted_on) as submitted_on,
        max(seconds_spent) as seconds_spent,
        max(case when recency = 1 then score end) as score
    from numbered
    group by point_key, assessment_id
),

set_work as (
    select
        scoring_points.point_key,
        scoring_points.cohort_key,
        assessments.assessment_id,
        assessments.kind,
        assessments.weight,
        assessments.due_on,
        scoring_points.cutoff_date,
        hand_ins.submitted_on,
        hand_ins.score,
        hand_ins.seconds_spent,
        -- Work carried over from before the term says nothing about this term's pace.
        case when hand_ins.submitted_on >= scoring_points.starts_on then hand_ins.submitted_on end as done_on,
        -- Nobody is blamed for work that was due before they joined.
        coalesce(
            assessments.due_on < scoring_points.cutoff_date and assessments.due_on >= scoring_points.joined_on,
            false
        ) as is_past_due
    from scoring_points
    inner join assessments
        on scoring_points.module_id = assessments.module_id and scoring_points.term_id = assessments.term_id
    left join hand_ins
        on scoring_points.point_key = hand_ins.point_key and assessments.assessment_id = hand_ins.assessment_id
    where assessments.due_on < scoring_points.cutoff_date or hand_ins.submitted_on is not null
),

uptake as (
    select
        *,
        {{ ews_ratio('count(submitted_on) ' ~ peers, 'count(*) ' ~ peers) }} as share_handed_in,
        count(*) {{ peers }} - count(submitted_on) {{ peers }} as outstanding,
        coalesce(max(submitted_on) over (partition by cohort_key) < due_on, true) as is_silent_since
    from set_work
),

-- Nothing from the whole module since before a deadline, which many have yet to meet: the feed has stalled.
stalls as (
    select
        *,
        min(case
            when
                is_past_due and is_silent_since
                and (share_handed_in < 0.1 or (share_handed_in < 0.75 and outstanding >= 10))
                then due_on
        end) over (partition by cohort_key) as stalled_on
    from uptake
)

select
    point_key,
    assessment_id,
    kind,
    weight,
    due_on,
    submitted_on,
    score,
    submitted_on > due_on as is_late,
    {{ ews_days_between('done_on', 'coalesce(stalled_on, cutoff_date)') }} as days_ago,
    score - avg(score) {{ peers }} as points_above_peers,
    -- In standard deviations, so that a pass-or-fail task does not swamp finely marked work.
    {{ ews_ratio('score - avg(score) ' ~ peers, ews_round('stddev_pop(score) ' ~ peers)) }} as score_above_peers,
    1 - {{ ews_peer_percentile('done_on', 'cohort_key, assessment_id') }} as promptness_percentile,
    {{ ews_peer_percentile('score', 'cohort_key, assessment_id') }} as score_percentile,
    {{ ews_peer_percentile('seconds_spent', 'cohort_key, assessment_id') }} as time_percentile,
    -- Work that hardly anyone handed in was cancelled or never reached us: it is not missed work.
    is_past_due and share_handed_in >= 0.1 and coalesce(due_on < stalled_on, true) as is_due
from stalls
