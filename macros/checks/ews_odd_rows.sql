{#
    A few odd rows are set aside and counted, and the same fault in bulk is an error. This gives a row
    of ews__input_problems for each fault, from one pass in which a row counts under its first.

    A fault has a `column`, `when` it holds, an `example` as in ews_problem, and a `fix`. It may have:
      severity   what it is while it is rare, if not a warning
      bulk       the share of the input or of a term above which it is an error, for a fault that is
                 often harmless. 1 is never
      from_row   true if `column` and `fix` are columns of the row
#}
{% macro ews_odd_rows(input, rows, faults, term='term_id', module='module_id', weight='1', fewest=10) -%}
    {%- set places = {'input': [], 'term': ['term_id'], 'module': ['term_id', 'module_id']} -%}
    {%- set no_text = 'cast(null as ' ~ ews_text() ~ ')' -%}
    select
        {{ ews_literal(input) }} as input_name,
        column_name,
        cast(sum(found) as bigint) as rows_affected,
        min(example) as example,
        case
            when max(case
                when bulk is not null then case
                    when in_input >= {{ fewest }} and in_input > bulk * of_input then 1
                    when term_id is not null and in_term >= {{ fewest }} and in_term > bulk * of_term then 1
                end
                when 2 * in_input > of_input or (in_input >= {{ fewest }} and 20 * in_input >= of_input) then 1
                when term_id is not null and in_term >= {{ fewest }} and 10 * in_term >= of_term then 1
                when term_id is not null and module_id is not null and in_module >= {{ fewest }} and 2 * in_module >= of_module then 1
            end) = 1 then 'error'
            else min(severity)
        end as severity,
        fix
    from (
        select
            *,
            {%- for place, keys in places.items() %}
            sum(found) over (partition by {{ (keys + ['fault', 'column_name']) | join(', ') }}) as in_{{ place }},
            sum(found) over ({{ 'partition by ' ~ keys | join(', ') if keys }}) as of_{{ place }},
            {%- endfor %}
            case fault {% for fault in faults %}when {{ loop.index }} then '{{ fault.severity or 'warning' }}' {% endfor %}end as severity,
            case fault {% for fault in faults %}when {{ loop.index }} then cast({{ fault.bulk or 'null' }} as {{ ews_double() }}) {% endfor %}end as bulk
        from (
            select term_id, module_id, fault, column_name, fix, min(example) as example, sum(found) as found
            from (
                select
                    {{ term or no_text }} as term_id,
                    {{ module or no_text }} as module_id,
                    fault,
                    {%- for part, name in {'column': 'column_name', 'fix': 'fix', 'example': 'example'}.items() %}
                    case fault
                        {%- for fault in faults %}
                        when {{ loop.index }}
                            then {{ ews_sentence(fault.example) if part == 'example' else fault[part] if fault.from_row else ews_literal(fault[part]) }}
                        {%- endfor %}
                    end as {{ name }},
                    {%- endfor %}
                    {{ weight }} as found
                from (
                    select *, case {% for fault in faults %}when {{ fault.when }} then {{ loop.index }} {% endfor %}end as fault
                    from {{ rows }}
                ) as judged
            ) as worded
            group by term_id, module_id, fault, column_name, fix
        ) as cells
    ) as spread
    where fault is not null
    group by fault, column_name, fix
{%- endmacro %}


{# The note that an input, as ews_matched_input gives it, repeats some rows. #}
{% macro ews_copies_note(input, rows, who) -%}
    {{ ews_problem(
        input, 'student_id' if 'student_id' in who else 'assessment_id', rows, who + ["' has identical duplicate rows, which count once.'"],
        'Nothing.', severity='note', where='copies > 1', count='sum(copies - 1)'
    ) }}
{%- endmacro %}
