with terms as (
    select * from {{ ref('stg_ews__terms') }}
),

cutoffs as (
    select term_id, checkpoint_day as term_day from {{ ref('int_ews__checkpoints') }}
    union
    select term_id, term_day from {{ ref('int_ews__sample_days') }}
),

-- From four weeks before a term, when module sites open, to the end of the longest term allowed.
term_days as (
    {{ ews_integers(-28, 730) }}
),

periods as (
    select
        terms.term_id,
        terms.starts_on,
        terms.ends_on,
        term_days.n as term_day,
        case
            -- While a term runs, any day can be a cut-off.
            when terms.ends_on >= {{ ews_as_of() }} then term_days.n + 1
            -- Weeks are counted back from every later cut-off, so no period straddles one.
            else term_days.n + 1 + min((cutoffs.term_day - 1 - term_days.n) % 7)
        end as next_boundary
    from terms
    cross join term_days
    left join cutoffs on terms.term_id = cutoffs.term_id and cutoffs.term_day > greatest(term_days.n, 0)
    where term_days.n <= {{ ews_days_between('terms.starts_on', 'terms.ends_on') }}
    group by terms.term_id, terms.starts_on, terms.ends_on, term_days.n
)

select
    term_id,
    {{ ews_add_days('starts_on', 'term_day') }} as calendar_date,
    cast(power(2, (term_day + 28) % 7) as integer) as weekday_bit,
    coalesce(
        {{ ews_add_days('starts_on', 'next_boundary') }},
        {{ ews_add_days('ends_on', 1) }}
    ) as period_ends_before
from periods
