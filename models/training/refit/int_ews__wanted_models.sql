with wanted as (
    {%- for checkpoint in ['start', 'in_term'] %}
        select
            '{{ checkpoint }}' as checkpoint,
            {{ ews_literal(ews_identity(checkpoint)) }} as identity_json
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

evidence as (
    select
        checkpoint,
        count(*) as known_rows,
        count(distinct term_id) as finished_terms,
        max(finished_on) as trained_through,
        {{ ews_sentence(['bit_xor(row_hash)', "'-'", 'cast(sum(other_checksum) as bigint)']) }} as data_hash
    from {{ ref('int_ews__row_hashes') }}
    group by checkpoint
)

select
    wanted.checkpoint,
    wanted.identity_json,
    evidence.known_rows,
    evidence.finished_terms,
    evidence.trained_through,
    evidence.data_hash
from wanted
left join evidence on wanted.checkpoint = evidence.checkpoint
where wanted.checkpoint = 'start' or evidence.checkpoint is not null
