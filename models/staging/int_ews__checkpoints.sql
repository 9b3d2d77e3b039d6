with terms as (
    select * from {{ ref('stg_ews__terms') }}
),

checkpoint_days as (
    {%- for name, rule in ews_checkpoints().items() %}
        select
            term_id,
            starts_on,
            ends_on,
            {{ ews_literal(name) }} as checkpoint,
            {% if rule is string and rule.endswith('%') -%}
                cast(floor({{ ews_days_between('starts_on', 'ends_on') }} * {{ rule[:-1] | float }} / 100) as integer)
            {%- else -%}
                {{ rule | int }}
            {%- endif %} as checkpoint_day
        from terms
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    term_id,
    checkpoint,
    checkpoint_day,
    starts_on,
    ends_on,
    {{ ews_add_days('starts_on', 'checkpoint_day') }} as reached_on
from checkpoint_days
where
    checkpoint_day <= {{ ews_days_between('starts_on', 'ends_on') }}
    -- In a very short term, a small share of it is still day 0.
    and (checkpoint_day > 0 or checkpoint = {{ ews_literal(ews_checkpoints() | first) }})
