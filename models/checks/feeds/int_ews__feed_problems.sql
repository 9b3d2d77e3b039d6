{%- set watched = ews_watched_amounts() -%}
{%- set others = {
    'attribute': ['students', 'subject'], 'changed_attribute': ['students', 'subject'],
    'changed_results': ['enrolments', "'final_mark'"], 'scale': ['enrolments', "'final_mark'"],
    'mass_exit': ['enrolments', "'withdrawn_on'"], 'signal': ['signals', "'name'"],
} -%}
{%- set kind = 'over (partition by measure)' -%}
{%- set fix = 'Mend the export or the model behind it. If the records are right as they are, ' -%}

with broken as (
    select
        *,
        -- In tenths, so that no message gives away how few of a group are left.
        round(10 * (1 - {{ ews_ratio('amount', 'expected') }})) as tenths_lost,
        -- A term that has lost its enrolments or attributes has lost much else, for the same cause.
        rank() over (partition by term_id order by case
            when measure = 'enrolments' and scope = 'term' then 1
            when measure = 'attribute' then 2
            else 3
        end) as cause_order
    from {{ ref('int_ews__input_changes') }}
    where is_broken
),

worded as (
    select
        *,
        split_part(subject, '.', 2) as lost_column,
        case
            when tenths_lost = 10 then 'all or nearly all'
            else {{ ews_sentence(["'about '", 'cast(10 * tenths_lost as integer)', "'%'"]) }}
        end as extent,
        case
            when min(term_id) {{ kind }} <> max(term_id) {{ kind }} then ' Other terms have the same fault.' else ''
        end as elsewhere,
        case
            when scope = 'input' and term_id = '' then ''
            when scope = 'module' then concat('In ', subject, ', term ', term_id, ', ')
            when scope <> 'group' or not is_count then concat('In term ', term_id, ', ')
            when detail is null then concat('For one group of ', subject, ' in term ', term_id, ', ')
            else concat('For ', subject, ' = ', detail, ' in term ', term_id, ', ')
        end as place
    from broken
    where cause_order = 1
),

described as (
    select
        is_accepted,
        is_left_on,
        row_number() over (
            partition by measure, case when measure in ('column', 'rows', 'signal') then subject end
            order by (scope = 'term') desc, expected - amount desc, count_key asc
        ) as place_in_kind,
        case
            {%- for name, measure in watched.items() %}
                when measure = '{{ name }}' then '{{ measure.input }}'
            {%- endfor %}
            {%- for name, source in others.items() %}
                when measure = '{{ name }}' then '{{ source[0] }}'
            {%- endfor %}
            when is_count then split_part(subject, '.', 1)
            else split_part(measure, '_', 2)
        end as input_name,
        case
            {%- for name, measure in watched.items() %}
                when measure = '{{ name }}' then '{{ measure.column }}'
            {%- endfor %}
            {%- for name, source in others.items() %}
                when measure = '{{ name }}' then {{ source[1] }}
            {%- endfor %}
            when is_count then nullif(lost_column, '')
            else 'student_id'
        end as column_name,
        case
            when measure like 'changed%' then 1
            when measure in ('marks', 'scores') then earlier_base
            when is_count then expected * tenths_lost / 10
            else amount
        end as rows_affected,
        concat(place, case
            {%- for name, measure in watched.items() %}
                when measure = '{{ name }}'
                    {%- if measure.is_total %}
                        then concat('the {{ measure.noun }} have lost ', extent, ' of their value.')
                    {%- else %}
                        then concat(extent, ' of the {{ measure.noun }} that earlier builds saw have gone.')
                    {%- endif %}
            {%- endfor %}
            when measure = 'attribute'
                then concat(extent, ' of the students whose ', subject, ' was known have lost it.')
            when measure = 'changed_attribute'
                then concat('Many students have another ', subject, ' than at the last good build.')
            when measure = 'changed_results'
                then 'most results, or their ids, differ from those of the last good build.'
            when measure = 'column' and detail = 'absent' then concat('The column ', lost_column, ' has gone.')
            when measure = 'column' then concat('The column ', lost_column, ' has lost ', extent, ' of its values.')
            when measure = 'rows' then concat('It has lost ', extent, ' of its rows.')
            when measure = 'signal' then concat('The signal ', subject, ' has lost ', extent, ' of its values.')
            else detail
        end, elsewhere) as example
    from worded
)

select
    input_name,
    column_name,
    cast(round(rows_affected) as bigint) as rows_affected,
    example,
    case when is_accepted then 'warning' else 'error' end as severity,
    case
        when is_accepted then 'Accepted by ews_accept_input_changes. Remove that setting now.'
        when is_left_on
            then '{{ fix }}set ews_accept_input_changes to {{ ews_as_of_date() }}: true has been left on.'
        else '{{ fix }}build once with ews_accept_input_changes: true.'
    end as fix
from described
where place_in_kind = 1
