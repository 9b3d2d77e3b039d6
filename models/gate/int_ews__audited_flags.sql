{%- set by = ['model_version', 'checkpoint', 'capacity', 'term_id', 'as_of_date'] -%}

-- Most nights no audit is due, and no backtest is read.
with due as (
    select distinct
        model_version,
        checkpoint,
        capacity
    from {{ ref('int_ews__due_audits') }}
),

backtest as (
    select
        predictions.*,
        due.capacity
    from {{ ref('ews__backtest_predictions') }} as predictions
    inner join due on predictions.model_version = due.model_version and predictions.checkpoint = due.checkpoint
),

folds as (
    select
        model_version,
        checkpoint,
        term_id,
        row_number() over (
            partition by model_version, checkpoint order by max(as_of_date) desc, md5(term_id) asc
        ) as recency
    from backtest
    group by model_version, checkpoint, term_id
),

to_cut as (
    select * from backtest
    where capacity <> 0
),

advisers as (
    select * from {{ ref('stg_ews__advisers') }}
),

-- This week's list is audited as it stands before anyone is contacted.
worklists as (
    select
        *,
        case when capacity > 0 then {{ ews_is_on_worklist() }} else {{ ews_is_this_week(ews_is_on_worklist(), by) }} end
            as is_taken
    from ({{ ews_ranked_students('to_cut', 'advisers', by) }}) as students
)

select
    backtest.model_version,
    backtest.checkpoint,
    backtest.capacity,
    backtest.student_id,
    backtest.study_mode,
    backtest.engagement_status,
    backtest.p_at_risk,
    backtest.actual_band,
    concat(backtest.term_id, ' ', backtest.module_id) as class_name,
    -- A checkpoint within the term is one day, which is too little to divide further.
    backtest.capacity >= 0 and folds.recency <= 2
    and (backtest.checkpoint = 'in_term' or coalesce(backtest.term_day, 0) = 0) as is_recent,
    backtest.capacity >= 0 and backtest.checkpoint = 'in_term' and 3 * backtest.term_elapsed < 1 as is_early,
    coalesce(worklists.is_taken, backtest.is_flagged) as is_flagged
from backtest
inner join folds
    on
        backtest.model_version = folds.model_version and backtest.checkpoint = folds.checkpoint
        and backtest.term_id = folds.term_id
left join worklists
    on
        backtest.model_version = worklists.model_version and backtest.checkpoint = worklists.checkpoint
        and backtest.term_id = worklists.term_id and backtest.as_of_date = worklists.as_of_date
        and backtest.student_id = worklists.student_id and backtest.capacity = worklists.capacity
