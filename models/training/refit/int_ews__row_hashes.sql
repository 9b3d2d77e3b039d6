{%- set own = ews_features() | rejectattr('from_peers') | map(attribute='name') | list -%}
{%- set from_peers = ews_features() | selectattr('from_peers') | map(attribute='name') | list -%}
{%- set text = ews_text() -%}

with known_rows as (
    select * from {{ ref('int_ews__training_rows') }}
    where band is not null and finished_on is not null and superseded_on is null
),

signals as (
    select
        point_key,
        bit_xor({{ ews_key(['feature', 'cast(' ~ ews_checksum(['feature_value']) ~ ' as ' ~ text ~ ')']) }}) as checksum
    from {{ ref('int_ews__training_signals') }}
    group by point_key
),

records as (
    select
        known_rows.*,
        cast(
            known_rows.point_key + coalesce(signals.checksum, 0)
            + {{ ews_checksum(own + ['own_events']) }} as {{ text }}
        ) as own_record
    from known_rows
    left join signals on known_rows.point_key = signals.point_key
)

select
    checkpoint,
    term_id,
    finished_on,
    -- One corrected mark moves every classmate's percentile, so only a row's own record is hashed.
    {{ ews_key(['own_record', 'band', 'programme_id', 'study_mode']) }} as row_hash,
    -- This moves a little when one classmate's record changes, and a lot when all of theirs are read anew.
    0
    {%- for name in from_peers if name.endswith(('_percentile', '_rate')) %}
        + {{ (loop.index * 0.618 % 1 + 1) | round(2) * loop.cycle(1, -1) }} * coalesce({{ name }}, 2)
    {%- endfor %} as peer_mix,
    -- Any change at all makes a model that is fitted on it another version.
    abs(
        {{ ews_checksum(from_peers) }}
        + 7 * {{ ews_days_between('cutoff_date', 'known_on') }} + {{ ews_days_between('cutoff_date', 'finished_on') }}
    ) % 1000003 * (point_key % 1009 + 1) as other_checksum
from records
