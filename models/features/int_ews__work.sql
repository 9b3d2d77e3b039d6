{%- set ranked = ['paced_on', 'score', 'seconds_spent'] -%}
{%- set extra_days = 'coalesce(' ~ ews_days_between('class_due_on', 'due_on') ~ ', 0)' -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
    where has_platform_evidence
),

set_work as (
    select * from {{ ref('int_ews__set_work') }}
),

scores as (
    select * from {{ ref('int_ews__counted_scores') }}
),

at_cutoff as (
    select
        scoring_points.point_key,
        scoring_points.cohort_key,
        scoring_points.starts_on,
        scoring_points.joined_on,
        scoring_points.cutoff_date,
        {%- for column in [
            'assessment_id', 'kind', 'weight', 'is_optional', 'is_set', 'is_doubtful', 'is_timed', 'due_on', 'class_due_on',
        ] %}
            set_work.{{ column }},
        {%- endfor %}
        {%- set is_excused = 'coalesce(set_work.excused_on < scoring_points.cutoff_date, false)' %}
        {%- set is_in = 'set_work.submitted_on < scoring_points.cutoff_date and not ' ~ is_excused %}
        {{ is_excused }} as is_excused,
        case when {{ is_in }} then set_work.submitted_on end as submitted_on,
        case when {{ is_in }} then set_work.seconds_spent end as seconds_spent,
        case when {{ is_in }} then scores.score end as score
    from scoring_points
    inner join set_work on scoring_points.enrolment_key = set_work.enrolment_key
    left join scores
        on
            scoring_points.student_id = scores.student_id
            and set_work.assessment_id = scores.assessment_id
            and scoring_points.cutoff_date > scores.known_on
            and scoring_points.cutoff_date <= coalesce(scores.replaced_on, scoring_points.cutoff_date)
    where
        set_work.submitted_on < scoring_points.cutoff_date
        or (set_work.is_set and least(set_work.due_on, set_work.class_due_on) < scoring_points.cutoff_date)
),

owed as (
    select
        *,
        submitted_on is null and (is_excused or is_doubtful or due_on >= cutoff_date) as is_spared,
        -- Nobody is blamed for work that was due before they joined.
        coalesce(is_set and due_on < cutoff_date and due_on >= joined_on, false) as is_past_due,
        -- Work carried over from before the term says nothing about this term's pace.
        case when submitted_on >= starts_on then submitted_on end as done_on,
        -- As if the student had had the class's deadline.
        case
            when is_timed and submitted_on >= starts_on
                then {{ ews_add_days('submitted_on', '-' ~ extra_days) }}
        end as paced_on
    from at_cutoff
),

pieces as (
    select
        cohort_key,
        assessment_id,
        count(submitted_on) as handed_in,
        {{ ews_count_if('not is_spared') }} as expected,
        -- Work on paper shows only as it is marked, so a gap means nothing until a week after the last mark.
        2 * {{ ews_count_if('is_timed and submitted_on is not null') }} < count(submitted_on)
        and max(submitted_on) >= {{ ews_add_days('max(cutoff_date)', -7) }} as is_being_marked,
        max(max(submitted_on)) over (partition by cohort_key) as last_submitted_on,
        avg(score) as mean_score,
        {{ ews_round('stddev_pop(score)') }} as score_spread
    from owed
    group by cohort_key, assessment_id
),

-- Nothing from the whole module since before a deadline, which many have yet to meet: the feed has stalled.
stalls as (
    select
        owed.cohort_key,
        min(owed.due_on) as stalled_on
    from owed
    inner join pieces on owed.cohort_key = pieces.cohort_key and owed.assessment_id = pieces.assessment_id
    where
        owed.is_past_due and coalesce(pieces.last_submitted_on < owed.due_on, true) and not owed.is_optional
        and (
            10 * pieces.handed_in < pieces.expected
            or (4 * pieces.handed_in < 3 * pieces.expected and pieces.expected - pieces.handed_in >= 10)
        )
    group by owed.cohort_key
),

{% for amount in ranked -%}
    ranked_{{ amount }} as (
        {{ ews_percentile_of_each_value('owed', amount, 'cohort_key, assessment_id') }}
    ),

{% endfor -%}

beside_peers as (
    select
        owed.*,
        {%- for column in ['handed_in', 'expected', 'is_being_marked', 'mean_score', 'score_spread'] %}
            pieces.{{ column }},
        {%- endfor %}
        {%- for amount in ranked %}
            ranked_{{ amount }}.percentile as {{ amount }}_percentile,
        {%- endfor %}
        stalls.stalled_on
    from owed
    inner join pieces on owed.cohort_key = pieces.cohort_key and owed.assessment_id = pieces.assessment_id
    left join stalls on owed.cohort_key = stalls.cohort_key
    {%- for amount in ranked %}
        left join ranked_{{ amount }}
            on
                owed.cohort_key = ranked_{{ amount }}.cohort_key
                and owed.assessment_id = ranked_{{ amount }}.assessment_id
                and owed.{{ amount }} = ranked_{{ amount }}.amount
    {%- endfor %}
)

select
    point_key,
    assessment_id,
    kind,
    weight,
    due_on,
    submitted_on,
    score,
    is_optional,
    is_timed and not is_doubtful and submitted_on > due_on as is_late,
    -- Classmates have earned marks here that this student has rightly not earned yet.
    not is_optional and (is_spared or (due_on > class_due_on and submitted_on is not null and score is null))
        as is_allowed_for,
    {{ ews_days_between('done_on', 'coalesce(stalled_on, cutoff_date)') }} as days_ago,
    case when is_spared then {{ ews_days_between('class_due_on', 'cutoff_date') }} end as days_since_spared,
    score - mean_score as points_above_peers,
    -- In standard deviations, so that a pass-or-fail task does not swamp finely marked work.
    {{ ews_ratio('score - mean_score', 'score_spread') }} as score_above_peers,
    1 - paced_on_percentile as promptness_percentile,
    score_percentile,
    seconds_spent_percentile as time_percentile,
    -- Work that hardly anyone handed in was cancelled or never reached us: it is not missed work.
    {%- for name, kind in {'is_due': 'not is_optional', 'is_practice_due': 'is_optional'}.items() %}
        {{ kind }} and is_past_due and not is_spared and not is_being_marked
        and 10 * handed_in >= expected and coalesce(due_on < stalled_on, true) as {{ name }},
    {%- endfor %}
    2 * handed_in >= expected as is_usual
from beside_peers
