{{ config(materialized='view') }}

with history as (
    select * from {{ ref('ews__prediction_history') }}
    where as_of_date <= {{ ews_as_of() }}
),

first_builds as (
    select min(publication_number) as publication_number from history
    group by as_of_date
),

-- Few days are built twice, so these are found first and the history is never sorted.
corrections as (
    select history.*
    from history
    left join first_builds on history.publication_number = first_builds.publication_number
    where first_builds.publication_number is null
)

select
    history.*,
    history.is_flagged or history.engagement_status = 'no_contact' as is_listed
from history
where not exists (
    select 1 from corrections
    where
        corrections.as_of_date = history.as_of_date and corrections.student_id = history.student_id
        and corrections.module_id = history.module_id and corrections.term_id = history.term_id
        and corrections.publication_number > history.publication_number
)
