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

numbered as (
    select
        scoring_points.point_key,
        scoring_points.enrolment_key,
        scoring_points.student_key,
        cohorts.finished_on,
        finished_terms.is_fold,
        row_number() over (
            partition by scoring_points.checkpoint, finished_terms.is_fold
            order by scoring_points.enrolment_key
        ) as lot
    from scoring_points
    inner join finished_terms
        on
            scoring_points.term_id = finished_terms.term_id
            and scoring_points.checkpoint = finished_terms.checkpoint
    left join cohorts
        on scoring_points.module_id = cohorts.module_id and scoring_points.term_id = cohorts.term_id
    where finished_terms.is_fold or cohorts.finished_on is not null
)

select
    point_key,
    enrolment_key,
    student_key,
    finished_on,
    is_fold
from numbered
-- Every student of a fold is judged. Older terms only teach, so a sample of them is enough.
where is_fold or lot <= {{ ews_setting('max_training_rows') }}
