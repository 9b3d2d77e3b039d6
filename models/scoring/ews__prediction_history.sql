{{ config(materialized='incremental') }}
{%- set answer = [
    'student_id', 'module_id', 'term_id', 'as_of_date', 'model_version', 'predicted_band', 'p_at_risk',
] %}

-- Written last of the history, so that its format says which tables must exist.
-- depends_on: {{ ref('stored_ews__input_counts') }}
with predictions as (
    select * from {{ ref('ews__predictions') }}
),

earlier as (
    {{ ews_stored_rows('ews__prediction_history') }}
),

earlier_today as (
    select
        *,
        row_number() over (partition by student_id, module_id, term_id order by publication_number desc) as recency
    from earlier
    where as_of_date = (select max(predictions.as_of_date) from predictions)
)

select
    predictions.student_id,
    predictions.module_id,
    predictions.term_id,
    predictions.programme_id,
    predictions.study_mode,
    predictions.checkpoint,
    predictions.as_of_date,
    predictions.evidence_through,
    predictions.model_version,
    predictions.predicted_band,
    predictions.p_at_risk,
    predictions.p_middle,
    predictions.p_high,
    predictions.is_flagged,
    predictions.priority_rank,
    predictions.engagement_status,
    predictions.is_provisional,
    cast({{ ews_next_number('publication_number') }} as bigint) as publication_number,
    {{ ews_format_version() }} as format_version,
    predictions.term_day
from predictions
left join earlier_today
    on
        earlier_today.recency = 1
        {%- for column in answer %}
            and predictions.{{ column }} = earlier_today.{{ column }}
        {%- endfor %}
-- A day that is run again adds only the answers that changed.
where earlier_today.student_id is null
