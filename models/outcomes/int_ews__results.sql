{%- set middle_from, high_from = ews_setting('band_cutoffs') -%}

with records as (
    select * from {{ ref('stg_ews__enrolments') }}
),

spells as (
    select * from {{ ref('int_ews__spells') }}
),

grades as (
    select * from {{ ref('stg_ews__grades') }}
),

events as (
    select
        records.enrolment_key,
        records.known_on as spell_known_on,
        records.result_known_on as known_on,
        1 as precedence,
        coalesce(records.final_mark * 100 / {{ ews_setting('max_mark') }}, grades.mark) as final_mark,
        case
            -- The mark beside a withdrawal, an incomplete or an audit is only a placeholder.
            when grades.outcome in ('withdrawn', 'none') then grades.outcome
            when records.final_mark >= {{ high_from }} then 'high'
            when records.final_mark >= {{ middle_from }} then 'middle'
            when records.final_mark is not null then 'at_risk'
            else grades.outcome
        end as outcome
    from records
    left join grades on records.final_grade = grades.grade
    where
        (records.final_mark is not null or records.final_grade is not null)
        -- The mark on a withdrawn enrolment is for work that was never finished.
        and (records.withdrawn_on is null or records.withdrawn_on > records.ends_on)

    union all

    select
        enrolment_key,
        known_on as spell_known_on,
        withdrawn_on as known_on,
        2 as precedence,
        null as final_mark,
        case
            when withdrawn_on < {{ ews_add_days('starts_on', ews_setting('census_day')) }} then 'changed_module'
            else 'withdrawn'
        end as outcome
    from records
    where
        withdrawn_on <= ends_on
        -- Leaving after the term is over does not undo a result that is already out.
        or withdrawn_on < result_known_on
        or (withdrawn_on is not null and final_mark is null and final_grade is null)

    union all

    select
        enrolment_key,
        known_on as spell_known_on,
        replaced_on as known_on,
        3 as precedence,
        null as final_mark,
        'enrolled_again' as outcome
    from spells
    where replaced_on is not null
)

select
    spells.enrolment_key,
    spells.student_key,
    spells.module_id,
    spells.term_id,
    spells.programme_id,
    spells.starts_on,
    spells.credits,
    events.outcome,
    events.known_on,
    case when events.outcome not in ('withdrawn', 'none') then events.final_mark end as final_mark,
    case
        when events.outcome in ('high', 'middle', 'at_risk') then events.outcome
        when events.outcome = 'withdrawn' then 'at_risk'
    end as band,
    lead(events.known_on) over (
        partition by events.enrolment_key
        order by events.known_on, events.spell_known_on, events.precedence
    ) as superseded_on
from events
inner join spells
    on events.enrolment_key = spells.enrolment_key and events.spell_known_on = spells.known_on
where spells.replaced_on is null or events.known_on <= spells.replaced_on
