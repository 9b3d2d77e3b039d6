{%- set draw = ews_ratio('abs(scoring_points.enrolment_key % 1000003) + 1', 1000003) -%}
{%- set days = ews_days_between("cast('2000-01-01' as date)", 'scoring_points.starts_on') -%}

with scoring_points as (
    select * from {{ ref('int_ews__scoring_points') }}
    where not is_late_joiner
),

cohorts as (
    select * from {{ ref('int_ews__cohorts') }}
),

folds as (
    select * from {{ ref('int_ews__folds') }}
),

drawn as (
    select
        scoring_points.point_key,
        scoring_points.enrolment_key,
        scoring_points.student_key,
        cohorts.finished_on,
        folds.term_id is not null as is_fold,
        scoring_points.checkpoint,
        -- The lowest lots are learned from. A row's chance falls to about a third with every two
        -- years of age, and its lot never changes, so the sample holds still between builds.
        {{ ews_round('ln(' ~ draw ~ ') - ' ~ ews_ratio(days, 730)) }} as lot
    from scoring_points
    left join folds on scoring_points.term_id = folds.term_id and scoring_points.checkpoint = folds.checkpoint
    left join cohorts
        on scoring_points.module_id = cohorts.module_id and scoring_points.term_id = cohorts.term_id
    where folds.term_id is not null or cohorts.finished_on is not null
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
