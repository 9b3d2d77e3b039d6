{{ config(materialized='incremental') }}

{%- set sample_size = 10000 %}

with new_versions as (
    select * from {{ ref('int_ews__new_versions') }}
),

numbered as (
    select
        new_versions.model_version,
        row_hashes.row_hash,
        row_hashes.peer_mix,
        row_number() over (partition by new_versions.model_version order by row_hashes.row_hash) as place
    from new_versions
    inner join {{ ref('int_ews__row_hashes') }} as row_hashes on new_versions.checkpoint = row_hashes.checkpoint
    where {{ ews_not_yet_stored('new_versions', ['model_version']) }}
)

select
    model_version,
    row_hash,
    peer_mix,
    -- Null where every row is kept.
    max(case when place = {{ sample_size }} then row_hash end) over (partition by model_version) as sampled_up_to,
    {{ ews_format_version() }} as format_version
from numbered
where place <= {{ sample_size }}
