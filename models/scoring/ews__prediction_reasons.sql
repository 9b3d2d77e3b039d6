with predictions as (
    select * from {{ ref('ews__predictions') }}
),

scores as (
    select * from {{ ref('int_ews__scores') }}
),

reasons as (
    {%- for rank in [1, 2, 3] %}
        select
            point_key,
            {{ rank }} as reason_rank,
            reason_{{ rank }} as reason,
            family_{{ rank }} as family,
            contribution_{{ rank }} as contribution
        from scores
        where reason_{{ rank }} is not null
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

keyed as (
    select
        predictions.*,
        scoring_rows.point_key
    from predictions
    inner join {{ ref('int_ews__scoring_rows') }} as scoring_rows
        on
            predictions.student_id = scoring_rows.student_id and predictions.module_id = scoring_rows.module_id
            and predictions.term_id = scoring_rows.term_id
)

select
    keyed.student_id,
    keyed.module_id,
    keyed.term_id,
    keyed.model_version,
    reasons.reason_rank,
    reasons.reason,
    reasons.family,
    reasons.contribution,
    case when reasons.contribution > 0 then 'raises_risk' else 'lowers_risk' end as direction
from keyed
inner join reasons on keyed.point_key = reasons.point_key
