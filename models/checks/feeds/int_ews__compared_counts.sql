{%- set is_asked = ews_setting('accept_input_changes') is true -%}

with stored as (
    {{ ews_stored_rows('stored_ews__input_counts') }}
),

terms as (
    select term_id, min(starts_on) as starts_on, max(ends_on) as ends_on from {{ ref('stg_ews__terms') }}
    group by term_id
),

earlier as (
    select * from (
        select
            *,
            row_number() over (partition by count_key order by build_number desc) as recency
        from stored
        where count_key is not null
    ) as numbered
    where recency = 1
),

dates as (
    select 'build' as measure, {{ ews_as_of() }} as dated_on
    union all
    select 'accepting' as measure, {{ ews_as_of() }} as dated_on from (select 1 as nothing) as one_row
    where {{ is_asked }}
    union all
    select 'log_start' as measure, min(first_active_on) as dated_on from {{ ref('int_ews__enrolment_traces') }}
),

today as (
    {%- for name in ['counts', 'fingerprints', 'oddities'] %}
        select * from {{ ref('int_ews__input_' ~ name) }}
        union all
    {%- endfor %}
    select {{ ews_count_columns('measure', ews_day_number('dated_on')) }} from dates
),

paired as (
    select
        {%- for column in ['count_key', 'measure', 'scope', 'term_id', 'subject'] %}
            coalesce(today.{{ column }}, earlier.{{ column }}) as {{ column }},
        {%- endfor %}
        today.detail,
        coalesce(today.students, 0) as students,
        coalesce(today.amount, 0) as amount,
        -- What goes with a whole module or group is told by its enrolments, and not once more by each count.
        coalesce(
            today.base, case when earlier.measure in ('enrolments', 'attribute', 'signal') then earlier.base else 0 end
        ) as base,
        coalesce(earlier.amount, 0) as earlier_amount,
        coalesce(earlier.base, 0) as earlier_base,
        earlier.is_settled as was_settled
    from today
    full join earlier on today.count_key = earlier.count_key
)

select
    paired.*,
    {{ ews_day_number('terms.starts_on') }} as term_start,
    {{ ews_day_number('terms.ends_on') }} as term_end,
    -- Until a week after the census, a registry may delete the rows of students who change their minds.
    coalesce({{ ews_add_days('terms.starts_on', ews_setting('census_day') ~ ' + 7') }} < {{ ews_as_of() }}, true)
        as is_settled,
    paired.earlier_amount * least(1, coalesce({{ ews_ratio('paired.base', 'paired.earlier_base') }}, 1)) as expected
from paired
left join terms on paired.term_id = terms.term_id
