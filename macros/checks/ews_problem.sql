{#
    One check, as a row of ews__input_problems, or no row if nothing is wrong. `example` lists the
    pieces of a sentence about one bad row: columns, and text in single quotes. With `each`, there is
    a row for each value of that column.
#}
{% macro ews_problem(input, column, rows, example, fix, where='true', severity='error', count='count(*)', each=none) -%}
    select
        {{ ews_literal(input) }} as input_name,
        {{ ews_literal(column) }} as column_name,
        cast({{ count }} as bigint) as rows_affected,
        min({{ ews_sentence(example) }}) as example,
        '{{ severity }}' as severity,
        {{ ews_literal(fix) }} as fix
    from {{ rows }}
    where {{ where }}
    {{ 'group by ' ~ each if each }}
    having count(*) > 0
{%- endmacro %}


{# Joins columns and quoted text. A null column reads as "blank". #}
{% macro ews_sentence(pieces) -%}
    concat(
        {%- for piece in pieces -%}
            {{ piece if piece.startswith("'") else 'coalesce(cast(' ~ piece ~ ' as ' ~ ews_text() ~ "), 'blank')" }}
            {{- ', ' if not loop.last }}
        {%- endfor -%}
    )
{%- endmacro %}


{# A number as a piece of a sentence. PostgreSQL writes 140 where the others write 140.0. #}
{% macro ews_number(value) -%}
    regexp_replace(cast({{ value }} as {{ ews_text() }}), '[.]0$', '')
{%- endmacro %}


{# The keys that occur more than once in `rows`, with their number of `copies`. #}
{% macro ews_repeated(rows, keys) -%}
    (select {{ keys }}, count(*) as copies from {{ rows }} group by {{ keys }} having count(*) > 1) as repeats
{%- endmacro %}


{% macro ews_union(queries) -%}
    {{ queries | join('\n\nunion all\n\n') }}
{%- endmacro %}
