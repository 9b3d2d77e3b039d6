with problems as (
    {%- for check in ['layout', 'registry', 'reading', 'platform', 'student', 'signal', 'evidence'] %}
        select
            *,
            '{{ check }}' as stage
        from {{ ref('int_ews__' ~ check ~ '_problems') }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    input_name,
    column_name,
    rows_affected,
    example,
    severity,
    fix
from problems
-- Bad records make terms look unfinished, and saying so would only mislead.
where
    stage <> 'evidence'
    or not exists (
        select 1 from problems as earlier
        where earlier.stage <> 'evidence' and earlier.severity = 'error'
    )
