with terms as (
    select * from {{ ref('stg_ews__terms') }}
),

checkpoints as (
    select * from {{ ref('int_ews__checkpoints') }}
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
        -- Weeks are counted back from every later checkpoint, so no period straddles a cut-off.
        term_days.n + 1 + min((checkpoints.checkpoint_day - 1 - term_days.n) % 7) as next_boundary
    from terms
    cross join term_days
    left join checkpoints
        on
            terms.term_id = checkpoints.term_id
            and checkpoints.checkpoint_day > greatest(term_days.n, 0)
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
