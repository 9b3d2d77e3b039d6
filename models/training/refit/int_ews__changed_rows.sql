with versions as (
    select * from {{ ref('int_ews__earlier_versions') }}
),

row_hashes as (
    select * from {{ ref('int_ews__row_hashes') }}
),

rows_then as (
    {{ ews_stored_rows('stored_ews__row_hashes') }}
),

-- A version keeps its lowest hashes. Today's hashes in the same range are a sample of the same rows.
samples as (
    select distinct
        versions.model_version,
        versions.checkpoint,
        rows_then.sampled_up_to
    from versions
    inner join rows_then on versions.model_version = rows_then.model_version
),

rows_now as (
    select
        samples.model_version,
        row_hashes.row_hash,
        row_hashes.peer_mix
    from samples
    inner join row_hashes on samples.checkpoint = row_hashes.checkpoint
    where row_hashes.row_hash <= samples.sampled_up_to or samples.sampled_up_to is null
)

select
    coalesce(rows_then.model_version, rows_now.model_version) as model_version,
    {{ ews_ratio(
        'greatest(' ~ ews_count_if('rows_then.row_hash is null')
        ~ ', ' ~ ews_count_if('rows_now.row_hash is null') ~ ')',
        'count(rows_then.row_hash)'
    ) }} as changed_share,
    {{ ews_ratio(ews_count_if('abs(rows_then.peer_mix - rows_now.peer_mix) > 0.15'), 'count(*)') }} as moved_share
from rows_then
full join rows_now on rows_then.model_version = rows_now.model_version and rows_then.row_hash = rows_now.row_hash
group by coalesce(rows_then.model_version, rows_now.model_version)
