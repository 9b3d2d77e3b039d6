with standing as (
    select * from {{ ref('int_ews__version_standing') }}
    where can_score
),

new_versions as (
    select * from {{ ref('int_ews__new_versions') }}
),

fold_models as (
    select * from {{ ref('stored_ews__fold_models') }}
),

done as (
    select distinct model_version, checkpoint from {{ ref('int_ews__earlier_backtests') }}
),

days as (
    select
        case when checkpoint_day = 0 then 'start' else 'in_term' end as model_name,
        checkpoint,
        term_id,
        checkpoint_day as term_day,
        reached_on as cutoff_date,
        checkpoint_day = 0 as is_own_test
    from {{ ref('int_ews__checkpoints') }}

    union all

    select checkpoint as model_name, checkpoint, term_id, term_day, cutoff_date, true as is_own_test
    from {{ ref('int_ews__example_days') }}
    where checkpoint = 'in_term'
)

select
    standing.model_version,
    days.checkpoint,
    days.term_id,
    days.term_day,
    days.is_own_test,
    fold_models.scores_from,
    fold_models.train_balanced_accuracy,
    {{ ews_key(['standing.model_version', 'days.term_id', 'cast(fold_models.scores_from as ' ~ ews_text() ~ ')']) }}
        as fold_key,
    dense_rank() over (
        partition by standing.model_version, days.checkpoint order by terms.starts_on desc, md5(days.term_id) asc
    ) as recency
from standing
inner join days on standing.checkpoint = days.model_name
inner join {{ ref('stg_ews__terms') }} as terms on days.term_id = terms.term_id
inner join fold_models
    on
        standing.model_version = fold_models.model_version and days.term_id = fold_models.term_id
        and days.cutoff_date >= fold_models.scores_from and days.cutoff_date < fold_models.scores_until
left join new_versions on standing.model_version = new_versions.model_version
left join done on standing.model_version = done.model_version and days.checkpoint = done.checkpoint
-- A stored version is backtested only at a checkpoint that has been named since.
where new_versions.model_version is not null or (done.model_version is null and not days.is_own_test)
