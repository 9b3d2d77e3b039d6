{{ config(materialized='incremental') }}

-- Recorded only once the inputs have passed their checks, so a failed first try claims nothing. Nor does --empty.
-- depends_on: {{ ref('int_ews__scoring_points') }}
with today as (
    select
        cast('{{ ews_setting("source") }}' as {{ ews_text() }}) as source_name,
        {{ ews_as_of() }} as as_of_date,
        {{ ews_format_version() }} as format_version
)

select * from today
where {{ ews_not_yet_stored('today', ['as_of_date', 'format_version']) }} and {{ not ews_is_dry_run() }}
