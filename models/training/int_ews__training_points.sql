{%- set draw = ews_ratio('scoring_points.point_key % 1000003 + 1', 1000003) -%}
{%- set days = ews_days_between("cast('2000-01-01' as date)", 'scoring_points.starts_on') -%}

with scoring_points as (
    select * from {{ ref('int_ews__point_features') }}
    where is_sampled
),

example_days as (
    select * from {{ ref('int_ews__example_days') }}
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
        example_days.checkpoint,
        cohorts.finished_on,
        folds.term_id as fold,
        -- The lowest lots are learned from. A row's chance falls to about a third with every two
        -- years of age, and its lot never changes, so the sample holds still between builds.
        {{ ews_round('ln(' ~ draw ~ ') - ' ~ ews_ratio(days, 730)) }} as lot
    from scoring_points
    inner join example_days
        on scoring_points.term_id = example_days.term_id and scoring_points.term_day = example_days.term_day
    left join folds on example_days.term_id = folds.term_id and example_days.checkpoint = folds.checkpoint
    left join cohorts
        on scoring_points.module_id = cohorts.module_id and scoring_points.term_id = cohorts.term_id
    where folds.term_id is not null or cohorts.finished_on is not null
),

numbered as (
    select
        *,
        row_number() over (partition by checkpoint, fold order by lot, point_key) as place
    from drawn
)

select
    point_key,
    checkpoint,
    finished_on,
    fold is not null as is_fold,
    lot
from numbered
-- Each fold has a sample of its own, since later folds learn their thresholds from it.
where place <= {{ ews_setting('max_training_rows') }} or (fold is not null and place <= 15000)
