{%- set middle_from, high_from = ews_setting('band_cutoffs') -%}
{%- set is_real = "outcome in ('high', 'middle', 'at_risk')" -%}
{%- set is_staying = ews_count_if("not is_undated_withdrawal and coalesce(outcome, '') <> 'withdrawn'") -%}

with records as (
    select * from {{ ref('stg_ews__enrolments') }}
    -- The mark on a withdrawn row is for work that was never finished.
    where withdrawn_on is null
),

spells as (
    select * from {{ ref('int_ews__spells') }}
),

grades as (
    select * from {{ ref('stg_ews__grades') }}
),

graded as (
    select
        records.enrolment_key,
        records.section_id,
        records.credits,
        records.is_undated_withdrawal,
        records.known_on as enrolled_on,
        records.result_known_on as known_on,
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
),

beside_others as (
    select
        *,
        {{ is_staying }} over (partition by enrolment_key) as staying_rows,
        {{ is_staying }} over (partition by enrolment_key, section_id) as staying_in_section,
        max(case when {{ is_real }} then credits end) over (partition by enrolment_key order by known_on)
            as main_credits,
        row_number() over (
            partition by enrolment_key, known_on
            order by
                case when {{ is_real }} then 1 when outcome is not null then 2 else 3 end,
                credits desc nulls last, enrolled_on desc, outcome asc
        ) as place
    from graded
),

events as (
    select enrolment_key, known_on, 2 as precedence, final_mark, outcome
    from beside_others
    where
        outcome is not null and place = 1
        -- A lab's result does not replace the lecture's, and dropping one section is not leaving the module.
        and not coalesce(credits < main_credits and {{ is_real }}, false)
        and not (outcome in ('withdrawn', 'none') and staying_rows > staying_in_section)
        and not (is_undated_withdrawal and staying_rows > 0)

    union all

    select
        enrolment_key,
        withdrawn_on as known_on,
        3 as precedence,
        null as final_mark,
        case
            when is_leave then 'leave'
            when withdrawn_on < {{ ews_add_days('starts_on', ews_setting('census_day')) }} then 'changed_module'
            else 'withdrawn'
        end as outcome
    from spells
    where withdrawn_on < coalesce(replaced_on, {{ ews_as_of() }})

    union all

    select enrolment_key, replaced_on as known_on, 1 as precedence, null as final_mark, 'enrolled_again' as outcome
    from spells
    where withdrawn_on < replaced_on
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
        when events.{{ is_real }} then events.outcome
        when events.outcome = 'withdrawn' then 'at_risk'
    end as band,
    lead(events.known_on) over (partition by events.enrolment_key order by events.known_on, events.precedence)
        as superseded_on
from events
inner join spells on events.enrolment_key = spells.enrolment_key and events.known_on >= spells.known_on
where spells.replaced_on is null or events.known_on < spells.replaced_on
