{%- set summing_model = graph.nodes['model.early_warning.stg_ews__activity'].checksum.checksum if execute else '' -%}

with parts as (
    select
        {{ ews_sentence(['term_id', 'calendar_date', 'period_ends_before', 'weekday_bit']) }} as part
    from {{ ref('int_ews__activity_calendar') }}

    union all

    select concat(kind, '=', category) as part from {{ ref('ews_activity_kinds') }}

    union all

    select '{{ summing_model }}' as part
)

select bit_xor({{ ews_key(['part']) }}) as basis from parts
