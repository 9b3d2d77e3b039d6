{#
    A host project's columns arrive in any type: a seed holds dates as text, and an empty one has only
    integers. PostgreSQL has no try_cast, so such a value is matched against a pattern before its cast.
#}
{% macro ews_written_forms() %}
    {% set date = '[1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)'
        ~ '|([1-9][0-9](0[48]|[2468][048]|[13579][26])|2000)-02-29' %}
    {% set moment = {
        'types': 'date|timestamp',
        'pattern': '(' ~ date ~ ')([ T]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,9})?)?)?',
        'blank': '(000[01]|1753|1899|9999)-.*|-?infinity',
        'example': '2026-01-31 or 2026-01-31 14:30:00',
    } %}
    {{ return({
        'number': {
            'types': 'u?(tiny|small|big|huge)?int(eger)?$|numeric|decimal|real|float|double',
            'pattern': '[-+]?([0-9]{1,30}([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9]{1,2})?',
            'example': '59.6',
        },
        'date': moment,
        'timestamp': moment,
        'boolean': {'types': 'bool', 'pattern': '[Tt]rue|TRUE|[Ff]alse|FALSE|[Yy]es|YES|[Nn]o|NO|[01TFYNtfyn]', 'example': 'true or false'},
    }) }}
{% endmacro %}


{# The form that a column's values must be written in, or none if its own type already suits. #}
{% macro ews_form_needed(column, type) %}
    {% set form = ews_written_forms().get(type) %}
    {{ return(form if column and form and not modules.re.match(form.types, column.dtype | lower) else none) }}
{% endmacro %}


{% macro ews_as_written(column) -%}
    nullif(trim(cast({{ ews_identifier(column.name) }} as {{ ews_text() }})), '')
{%- endmacro %}


{# Whether a cell holds a word or two, such as EX, where a number belongs. #}
{% macro ews_is_code(column) -%}
    {{ ews_matches(ews_as_written(column), '[A-Za-z][A-Za-z _-]{0,19}') }}
{%- endmacro %}


{# One column of the layout, from the host model's `present` columns. #}
{% macro ews_host_value(present, name, type) -%}
    {%- set coded = present.get(name[:-5]) if name.endswith('_code') -%}
    {%- if coded and ews_form_needed(coded, 'number') -%}
        case when {{ ews_is_code(coded) }} then {{ ews_as_written(coded) }} end
    {%- else -%}
        {{ ews_cast_host_input(present.get(name), type) }}
    {%- endif -%}
{%- endmacro %}


{% macro ews_cast_host_input(column, type) -%}
    {%- set form = ews_form_needed(column, type) -%}
    {%- if form -%}
        cast(case when {{ ews_matches(ews_as_written(column), form.pattern) }} then {{ ews_as_written(column) }} end as {{ ews_type(type) }})
    {%- elif column and type == 'text' -%}
        {{ ews_as_written(column) }}
    {%- else -%}
        {{ ews_cast_input(column, type) }}
    {%- endif -%}
{%- endmacro %}


{# Each row's first unreadable value, in the three columns that the file reader fills for files. #}
{% macro ews_host_problems(present, types) %}
    {% set branches = {'read_problem': [], 'read_problem_column': [], 'read_problem_fix': []} %}
    {% for name, type in types.items() if ews_form_needed(present.get(name), type) %}
        {% set form = ews_written_forms()[type] %}
        {% set value = ews_as_written(present[name]) %}
        {% set pattern = form.pattern ~ ('|' ~ form.blank if form.blank else '') %}
        {% set when = 'when not ' ~ ews_matches(value, pattern) ~ (' and not ' ~ ews_is_code(present[name]) if name ~ '_code' in types else '') ~ ' then ' %}
        {% do branches.read_problem.append(
            when ~ 'concat(' ~ ews_literal(name ~ " is '") ~ ', ' ~ value ~ ', ' ~ ews_literal("', which is not a " ~ type ~ '.') ~ ')'
        ) %}
        {% do branches.read_problem_column.append(when ~ ews_literal(name)) %}
        {% do branches.read_problem_fix.append(when ~ ews_literal('Cast it in your model, or write it as ' ~ form.example ~ '.')) %}
    {% endfor %}

    {% set columns = {} %}
    {% for column, whens in branches.items() if whens %}
        {% do columns.update({column: 'case ' ~ whens | join(' ') ~ ' end'}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
