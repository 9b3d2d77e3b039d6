{{ config(materialized='incremental') }}

-- depends_on: {{ ref('stored_ews__versions') }}
with candidates as (
    select * from {{ ref('int_ews__version_standing') }}
    where is_candidate
),

earlier as (
    {{ ews_stored_rows('stored_ews__nominations') }}
),

latest as (
    select
        model_version,
        row_number() over (partition by checkpoint order by nomination_number desc) as recency
    from earlier
)

-- Going back to earlier settings nominates an old version again, which makes it the newest.
select
    candidates.model_version,
    candidates.checkpoint,
    cast({{ ews_next_number('nomination_number') }} as bigint) as nomination_number,
    {{ ews_as_of() }} as nominated_on,
    {{ ews_format_version() }} as format_version
from candidates
left join latest on candidates.model_version = latest.model_version and latest.recency = 1
where latest.model_version is null
