{{ config(materialized='incremental') }}

-- A version exists once its row is here, so its evidence is stored first. A build that is killed
-- in between fits the same version again.
-- depends_on: {{ ref('ews__accuracy_by_week') }}
-- depends_on: {{ ref('ews__model_metrics') }}
-- depends_on: {{ ref('ews__remedies') }}
-- depends_on: {{ ref('stored_ews__row_hashes') }}
-- depends_on: {{ ref('ews__gap_diagnosis') }}
with fit as (
    select * from {{ ref('int_ews__new_versions') }}
),

comparison as (
    select * from {{ ref('int_ews__auc_gains') }}
)

select
    fit.model_version,
    fit.checkpoint,
    fit.family,
    fit.refit_reason,
    fit.finished_terms,
    fit.training_rows,
    fit.trained_through,
    fit.replaces_version,
    fit.emptied_features,
    comparison.auc_difference as auc_gain,
    comparison.standard_error as auc_gain_standard_error,
    fit.identity_json,
    fit.model_json,
    {{ ews_as_of() }} as fitted_on,
    {{ ews_format_version() }} as format_version
from fit
left join comparison on fit.model_version = comparison.model_version
where {{ ews_not_yet_stored('fit', ['model_version']) }}
