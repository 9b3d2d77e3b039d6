{%- set decimals = 'as decimal(18, 2))' -%}

with terms as (
    select * from {{ ref('stg_ews__terms') }}
),

last_logged as (
    select max(activity.last_active_on) as last_active_on
    from {{ ref('int_ews__logged_enrolments') }} as activity
    inner join terms on activity.term_id = terms.term_id
    where terms.starts_on < {{ ews_as_of() }}
),

drifting as (
    select
        *,
        case measure
            when 'feature' then concat(subject, ' has changed in mean or spread. Its mean')
            when 'missing_share' then concat('the share of students with no ', subject)
            when 'score' then 'the mean risk'
            when 'expected_at_risk' then concat('the mean risk in ', subject)
            when 'module_log_coverage' then concat('the share of ', subject, ' seen on the platform')
            else concat(
                'the share seen on the platform in ',
                {{ ews_group_label("split_part(subject, ' = ', 1)", "split_part(subject, ' = ', 2)") }}
            )
        end as description,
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
        "'Drift in '", 'term_id', "': '", 'description', "' is '",
        'cast(current_value ' ~ decimals, "', against '", 'cast(reference_value ' ~ decimals, "' at this point of '",
        'reference_term_id', "'. Check the feed behind it.'",
        "case when subjects > 1 then concat(' ews__drift has ', subjects - 1, ' more like it.') else '' end"
    ]) }} as message
from drifting
-- One outage moves every module, and the worst says enough.
where place = 1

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
    'pooling' as topic,
    concat(
        'These programmes share under 10% of their modules with the others, and are pooled without evidence: ',
        {{ ews_join_text('programme_id', ', ') }}, '. Run `ews study`, and adopt its settings.'
    ) as message
from unrelated
having count(*) > 0
