{%- set draw = ews_ratio('abs(scoring_points.enrolment_key % 1000003) + 1', 1000003) -%}
{%- set days = ews_days_between("cast('2000-01-01' as date)", 'scoring_points.starts_on') -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
    where not is_late_joiner
),

cohorts as (
    select * from {{ ref('int_ews__cohorts') }}
),

finished_terms as (
    select
        scoring_points.term_id,
        scoring_points.checkpoint,
        row_number() over (
            partition by scoring_points.checkpoint
            order by max(scoring_points.starts_on) desc, md5(scoring_points.term_id)
        ) <= {{ ews_setting('folds') }} as is_fold
    from scoring_points
    where scoring_points.term_id in (select cohorts.term_id from cohorts)
    group by scoring_points.term_id, scoring_points.checkpoint
),

drawn as (
    select
        scoring_points.point_key,
        scoring_points.enrolment_key,
        scoring_points.student_key,
        cohorts.finished_on,
        finished_terms.is_fold,
        scoring_points.checkpoint,
        -- The lowest lots are learned from. A row's chance falls to about a third with every two
        -- years of age, and its lot never changes, so the sample holds still between builds.
        {{ ews_round('ln(' ~ draw ~ ') - ' ~ ews_ratio(days, 730)) }} as lot
    from scoring_points
    inner join finished_terms
        on
            scoring_points.term_id = finished_terms.term_id
            and scoring_points.checkpoint = finished_terms.checkpoint
    left join cohorts
        on scoring_points.module_id = cohorts.module_id and scoring_points.term_id = cohorts.term_id
    where finished_terms.is_fold or cohorts.finished_on is not null
),

numbered as (
    select
        *,
        row_number() over (partition by checkpoint, is_fold order by lot, enrolment_key) as place
    from drawn
)

select
    point_key,
    enrolment_key,
    student_key,
    finished_on,
    is_fold,
    lot
from numbered
-- Every student of a fold is judged. Older terms only teach, so a sample of them is enough.
where is_fold or place <= {{ ews_setting('max_training_rows') }}
