with summed as (
    {{ ews_stored_rows('stg_ews__activity') }}
),

today as (
    select * from {{ ref('int_ews__activity_basis') }}
)

select summed.source_file
from summed
inner join today on summed.basis = today.basis
where summed.source_file is not null and {{ ews_sums_changed_files_only() and not flags.FULL_REFRESH }}
group by summed.source_file
-- A file with nothing but problems is read again, since the cause may lie in another file.
having count(summed.read_problem) < count(*)
