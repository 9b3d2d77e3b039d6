{# The model that holds an input under today's source, or none. #}
{% macro ews_input_relation(name) %}
    {% set source = ews_setting('source') %}
    {% set core = ['terms', 'enrolments', 'students', 'assessments', 'submissions', 'activity'] %}
    {% set provided = {
        'demo': core + ['signals', 'persistence', 'vendor_predictions'],
        'oulad': core,
        'files': ews_input_layout() | list,
    } %}

    {% if source == 'project' and ews_setting('inputs') is mapping and name in ews_setting('inputs') %}
        {{ return(ref(ews_setting('inputs')[name])) }}
    {% elif source is string and source in provided and name in provided[source] %}
        {{ return(ref(source ~ '_ews__' ~ name)) }}
    {% elif source is string and source in provided and name in ['grades', 'fairness_overrides'] %}
        {{ return(ref('files_ews__' ~ name)) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# The columns that an input really has, by their lower-case names. #}
{% macro ews_input_columns(name) %}
    {% set relation = ews_input_relation(name) %}
    {% set columns = {} %}
    {% if execute and relation is not none %}
        {% for column in adapter.get_columns_in_relation(relation) %}
            {% do columns.update({column.name | lower: column}) %}
        {% endfor %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}


{#
    An input, cast to the layout. A column that it lacks is null, and an input that is absent has
    no rows; ews__input_problems reports both.
#}
{% macro ews_input(name) -%}
    {%- set layout = ews_input_layout()[name] -%}
    {%- set relation = ews_input_relation(name) -%}
    {%- set present = ews_input_columns(name) -%}
    {%- set reader_columns = {'read_problem': 'text', 'read_problem_column': 'text', 'read_problem_fix': 'text', 'source_file': 'text'} -%}
    select
        {%- for column, type in dict(layout.required, **dict(layout.optional, **reader_columns)).items() %}
        {{ ews_cast_input(present.get(column), type) }} as {{ column }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ relation or '(select 1 as nothing) as absent where 1 = 0' }}
{%- endmacro %}


{% macro ews_cast_input(column, type) -%}
    {%- set value = ews_identifier(column.name) if column else 'null' -%}
    {%- set stored_as = column.dtype | lower if column else '' -%}
    {%- if stored_as.startswith('timestamp') -%}
        {%- set value = ews_local_time(value, stored_as, ews_setting('time_zone') or 'UTC') -%}
    {%- elif column and ews_setting('source') == 'project' and (column.is_string() or stored_as == ews_text()) -%}
        {#- Our own sources have already trimmed their text. -#}
        {%- set value = 'nullif(trim(' ~ value ~ "), '')" -%}
    {%- endif -%}
    cast({{ value }} as {{ ews_type(type) }})
{%- endmacro %}


{# The names of the attribute columns of `students`. #}
{% macro ews_attribute_columns() %}
    {% set names = [] %}
    {% for name, column in ews_input_columns('students').items() %}
        {% if name != 'student_id' and not name.startswith('read_problem') %}
            {% do names.append(column.name) %}
        {% endif %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
