with terms as (
    select * from {{ ref('stg_ews__terms') }}
),

checkpoints as (
    select * from {{ ref('int_ews__checkpoints') }}
    -- Advisers are allocated before term, so day 0 is offered four weeks early.
    where reached_on <= {{ ews_as_of() }} or (checkpoint_day = 0 and reached_on <= {{ ews_add_days(ews_as_of(), 28) }})
),

today as (
    select
        checkpoints.term_id,
        checkpoints.checkpoint,
        greatest({{ ews_days_between('checkpoints.starts_on', ews_as_of()) }}, 0) as term_day,
        row_number() over (
            partition by checkpoints.term_id order by checkpoints.checkpoint_day desc, md5(checkpoints.checkpoint) asc
        ) as recency
    from checkpoints
    where checkpoints.ends_on >= {{ ews_as_of() }}
),

wanted as (
    select term_id, checkpoint_day as term_day, cast(null as bigint) as turn from checkpoints
    union all
    select term_id, term_day, null as turn from today
    union all
    select
        term_id,
        term_day,
        case when term_day > 0 then row_number() over (partition by term_id order by term_day) end as turn
    from {{ ref('int_ews__example_days') }}
),

-- A sample day has a `turn`. Any other covers every student.
days as (
    select
        term_id,
        term_day,
        max(turn) as turn,
        count(turn) < count(*) as is_whole
    from wanted
    group by term_id, term_day
)

select
    days.term_id,
    cast(days.term_day as integer) as term_day,
    {{ ews_round(ews_ratio('days.term_day', ews_days_between('terms.starts_on', 'terms.ends_on'))) }} as term_elapsed,
    least({{ ews_add_days('terms.starts_on', 'days.term_day') }}, {{ ews_as_of() }}) as cutoff_date,
    terms.starts_on > {{ ews_as_of() }} as is_provisional,
    days.turn,
    days.is_whole,
    today.term_id is not null as is_today,
    today.checkpoint as latest_checkpoint,
    -- Added to an enrolment's key, it gives each of its days a key that is as good as random.
    case when days.term_day = 0 then 0 else {{ ews_key(['cast(days.term_day as ' ~ ews_text() ~ ')']) }} end as day_key
from days
inner join terms on days.term_id = terms.term_id
left join today on days.term_id = today.term_id and days.term_day = today.term_day and today.recency = 1
