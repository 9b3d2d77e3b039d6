{%- set decimals = 'as decimal(18, 2))' -%}

with terms as (
    select * from {{ ref('stg_ews__terms') }}
),

live_terms as (
    select
        terms.term_id,
        rank() over (order by terms.ends_on desc) as recency
    from terms
    where terms.term_id in (select live.term_id from {{ ref('ews__live_fairness') }} as live)
),

last_logged as (
    select max(activity.last_active_on) as last_active_on
    from {{ ref('int_ews__matched_activity') }} as activity
    inner join terms on activity.term_id = terms.term_id
    where terms.starts_on < {{ ews_as_of() }}
),

drifting as (
    select
        *,
        count(*) over (partition by term_id, checkpoint, measure) as subjects,
        row_number() over (partition by term_id, checkpoint, measure order by effect_size desc, subject asc) as place
    from {{ ref('ews__drift') }}
    where is_drifting
),

unrelated as (
    select * from {{ ref('ews__programme_overlap') }}
    where
        overlap < 0.1 and not has_own_model
        and not {{ ews_is_one_of('programme_id', ews_setting('pooled_programmes')) }}
        and (select count(*) from {{ ref('ews__programme_overlap') }}) > 1
)

select
    'input' as topic,
    concat(input_name, ': ', example, ' Rows: ', cast(rows_affected as {{ ews_text() }}), '. ', fix) as message
from {{ ref('ews__input_problems') }}
where severity = 'warning'

union all

select
    'drift' as topic,
    {{ ews_sentence([
        "'Drift in '", 'term_id', "' at '", 'checkpoint', "': '", 'measure', "' of '", 'subject', "' is '",
        'cast(current_value ' ~ decimals, "' against '", 'cast(reference_value ' ~ decimals, "' in '", 'reference_term_id',
        "' (effect size '", 'cast(effect_size ' ~ decimals, "'; '", 'place', "' of '", 'subjects',
        "' in ews__drift). Check the feed behind it.'"
    ]) }} as message
from drifting
-- One outage moves every module, and the worst three say enough.
where place <= 3

union all

select distinct
    'drift' as topic,
    {{ ews_sentence(["'The activity feed has stalled: its last event was on '", 'last_active_on', "'.'"]) }}
        as message
from last_logged
inner join terms
    on terms.starts_on < {{ ews_add_days(ews_as_of(), -7) }} and terms.ends_on >= {{ ews_as_of() }}
where last_logged.last_active_on < {{ ews_add_days(ews_as_of(), -7) }}

union all

select
    'live_gap' as topic,
    concat('What was published in ', live.term_id, ' at ', live.checkpoint, ' overlooked a group. ', live.message)
        as message
from {{ ref('ews__live_fairness') }} as live
inner join live_terms on live.term_id = live_terms.term_id
where live.status = 'fail' and live_terms.recency = 1

union all

select
    'pooling' as topic,
    concat(
        'These programmes share under 10% of their modules with the others, and are pooled without evidence: ',
        {{ ews_join_text('programme_id') }}, '. Run `ews study`, and adopt its settings.'
    ) as message
from unrelated
having count(*) > 0
