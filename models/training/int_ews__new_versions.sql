with fitted as (
    select * from {{ ref('int_ews__fit') }}
    where record = 'new_version'
),

due_fits as (
    select * from {{ ref('int_ews__due_fits') }}
)

select
    fitted.model_version,
    fitted.checkpoint,
    fitted.family,
    due_fits.refit_reason,
    due_fits.finished_terms,
    least(due_fits.known_rows, {{ ews_setting('max_training_rows') }}) as training_rows,
    due_fits.trained_through,
    due_fits.replaces_version,
    due_fits.incumbent_version,
    fitted.emptied_features,
    fitted.identity_json,
    fitted.model_json
from fitted
inner join due_fits on fitted.checkpoint = due_fits.checkpoint
