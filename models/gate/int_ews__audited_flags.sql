with subjects as (
    select * from {{ ref('int_ews__audit_subjects') }}
),

audited as (
    {{ ews_stored_rows('stored_ews__audits') }}
),

-- Most nights nothing is waiting, and no backtest is read.
waiting as (
    select distinct
        subjects.model_version,
        subjects.capacity
    from subjects
    left join audited
        on
            subjects.model_version = audited.model_version
            and subjects.audit_number = audited.audit_number
            and subjects.capacity = audited.capacity
            and subjects.attribute = audited.attribute
    where audited.attribute is null
),

backtest as (
    select
        predictions.*,
        waiting.capacity
    from {{ ref('ews__backtest_predictions') }} as predictions
    inner join waiting on predictions.model_version = waiting.model_version
),

folds as (
    select
        model_version,
        term_id,
        row_number() over (partition by model_version order by max(as_of_date) desc, md5(term_id) asc) as recency
    from backtest
    group by model_version, term_id
),

to_cut as (
    select * from backtest
    where capacity > 0
),

worklists as (
    {{ ews_ranked_students('to_cut', by=['model_version', 'term_id']) }}
)

select
    backtest.model_version,
    backtest.capacity,
    backtest.student_id,
    backtest.study_mode,
    backtest.engagement_status,
    backtest.p_at_risk,
    backtest.actual_band,
    folds.recency <= 2 as is_recent,
    case
        when backtest.capacity = 0 then backtest.is_flagged
        else coalesce(worklists.worklist_rank <= backtest.capacity, false)
    end as is_flagged
from backtest
inner join folds on backtest.model_version = folds.model_version and backtest.term_id = folds.term_id
left join worklists
    on
        backtest.model_version = worklists.model_version
        and backtest.term_id = worklists.term_id
        and backtest.student_id = worklists.student_id
