{%- set gap = ews_sentence([
    ews_in_points('share'), "'%, which is '", ews_in_points('gap'), "' points less than for everyone else (95% interval '",
    ews_in_points('gap_low'), "' to '", ews_in_points('gap_high'), "').'"
]) -%}
{%- set columns = 'attribute, group_value, gap_low, gap_high, is_suppressed' -%}

with terms as (
    select * from {{ ref('stg_ews__terms') }}
),

live as (
    select
        live.*,
        rank() over (order by terms.ends_on desc) as recency
    from {{ ref('ews__live_fairness') }} as live
    inner join terms on live.term_id = terms.term_id
),

gaps as (
    select
        'live_gap' as topic, {{ columns }}, recall as share, recall_gap as gap,
        concat('What was published in ', term_id, ' overlooked a group. ') as opening,
        'the share of at-risk students who were flagged was ' as measure
    from live
    where status = 'fail' and recency = 1

    union all

    select
        'leavers' as topic, {{ columns }}, flagged_share as share, gap,
        'The flags overlooked one group of the students who did not come back. ' as opening,
        'the share of leavers who had been flagged was ' as measure
    from {{ ref('ews__persistence_audit') }}
    where status = 'fail'

    union all

    select
        'contacts' as topic, {{ columns }}, contacted_share as share, gap,
        concat('In ', term_id, ', advisers have contacted one group less. ') as opening,
        'the share of flagged students who were contacted is ' as measure
    from {{ ref('ews__contact_audit') }}
    where status = 'fail' and term_id in (
        select terms.term_id from terms
        where terms.ends_on >= {{ ews_as_of() }}
    )
),

-- One alert for a group, at however many checkpoints it shows.
ranked as (
    select
        *,
        row_number() over (
            partition by topic, attribute, group_value order by gap desc, gap_low desc, opening asc
        ) as place
    from gaps
)

select
    topic,
    concat(
        opening, {{ ews_group_label() }}, ': ',
        case when is_suppressed then 'the figures are withheld.' else concat(measure, {{ gap }}) end
    ) as message
from ranked
where place = 1
