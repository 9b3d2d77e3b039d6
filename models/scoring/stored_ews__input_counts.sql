{{ config(materialized='incremental') }}
{{ ews_stop_on_input_errors(ref('ews__input_problems')) }}

-- Recorded once predictions are published, so that a build which fails on the way moves nothing.
-- depends_on: {{ ref('ews__predictions') }}
with entries as (
    select
        count_key,
        measure,
        scope,
        term_id,
        subject,
        next_amount as amount,
        case when next_amount <> 0 or not is_count then base end as base,
        is_settled,
        cast(null as {{ ews_text() }}) as accepted_change
    from {{ ref('int_ews__input_changes') }}
    where
        next_amount <> earlier_amount
        or ((next_amount <> 0 or not is_count) and (base <> earlier_base or is_settled <> was_settled))

    union all

    select
        null as count_key,
        null as measure,
        null as scope,
        null as term_id,
        input_name as subject,
        null as amount,
        null as base,
        null as is_settled,
        example as accepted_change
    from {{ ref('int_ews__feed_problems') }}
)

select
    *,
    {{ ews_as_of() }} as as_of_date,
    cast({{ ews_next_number('build_number') }} as bigint) as build_number,
    {{ ews_format_version() }} as format_version
from entries
