{# The model that holds an input, or none. #}
{% macro ews_input_relation(name) %}
    {% set own = ews_source_relation(name) %}
    {% set supplied = ref('platform_ews__' ~ name) if name in ews_platform_inputs() else none %}
    {{ return(supplied if ews_is_from_platform(name) else own) }}
{% endmacro %}


{# The source overrules the platform with a model or a filled file. The platform's signals include the source's. #}
{% macro ews_is_from_platform(name) %}
    {% if name not in ews_platform_inputs() %}
        {{ return(false) }}
    {% endif %}
    {% set own = ews_source_relation(name) %}
    {{ return(name == 'signals' or own is none or (ews_setting('source') == 'files' and not ews_is_filled(own))) }}
{% endmacro %}


{% macro ews_is_filled(relation) %}
    {{ return(execute and load_relation(relation) is not none and run_query('select 1 from ' ~ relation ~ ' limit 1').rows | length > 0) }}
{% endmacro %}


{# The model that holds an input under today's source, or none. #}
{% macro ews_source_relation(name) %}
    {% set source = ews_setting('source') %}
    {% set core = ['terms', 'enrolments', 'students', 'assessments', 'submissions', 'activity'] %}
    {% set provided = {
        'demo': core + ['signals', 'persistence', 'vendor_predictions', 'student_aliases', 'advisers', 'contacts'],
        'oulad': core,
        'files': ews_input_layout() | list,
    } %}

    {% if name == 'courses' and not ews_platform_inputs() %}
        {{ return(none) }}
    {% elif source == 'project' and ews_setting('inputs') is mapping and ews_setting('inputs').get(name) is string %}
        {{ return(ref(project_name, ews_setting('inputs')[name])) }}
    {% elif source is string and source in provided and name in provided[source] %}
        {{ return(ref(source ~ '_ews__' ~ name)) }}
    {% elif source is string and source in provided and name in ['grades', 'fairness_overrides'] %}
        {{ return(ref('files_ews__' ~ name)) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# The columns that an input really has, by their lower-case names. #}
{% macro ews_input_columns(name) %}
    {{ return(ews_columns_of(ews_input_relation(name))) }}
{% endmacro %}


{% macro ews_columns_of(relation) %}
    {% set columns = {} %}
    {% if execute and relation is not none %}
        {% for column in ews_columns_in(relation) %}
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
    {{ ews_cast_to_layout(name, ews_input_relation(name), ews_setting('source') != 'project' or ews_is_from_platform(name)) }}
{%- endmacro %}


{# The same, as the source alone has it. #}
{% macro ews_source_input(name) -%}
    {{ ews_cast_to_layout(name, ews_source_relation(name), ews_setting('source') != 'project') }}
{%- endmacro %}


{% macro ews_cast_to_layout(name, relation, is_ours) -%}
    {%- set types = ews_input_types(name) -%}
    {%- set present = ews_columns_of(relation) -%}
    {%- set host_problems = {} if is_ours else ews_host_problems(present, types) -%}
    select
        {%- for column, type in types.items() %}
        {%- set value = ews_cast_input(present.get(column), type) if is_ours else ews_host_value(present, column, type) %}
        {#- The file reader blanks placeholders itself. A person writes an override's expiry, and may mean a far one. #}
        {%- set is_dated = column in present and type in ['date', 'timestamp'] and column != 'expires_on' %}
        {{ ews_unless_placeholder(value) if is_dated and ews_setting('source') != 'files' else value }} as {{ column }},
        {%- endfor %}
        {%- for column in ['read_problem', 'read_problem_column', 'read_problem_fix', 'source_file'] %}
        {{ host_problems.get(column) or ews_cast_input(present.get(column) if is_ours, 'text') }} as {{ column }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ relation or '(select 1 as nothing) as absent where 1 = 0' }}
{%- endmacro %}


{# Databases write a far date, or the first day of Unix time, for "none". #}
{% macro ews_unless_placeholder(value) -%}
    case
        when
            cast({{ value }} as date) between cast('1902-01-01' as date) and cast('2078-12-31' as date)
            and cast({{ value }} as date) not between cast('1969-12-31' as date) and cast('1970-01-01' as date)
            then {{ value }}
    end
{%- endmacro %}


{% macro ews_cast_input(column, type) -%}
    {%- set value = ews_identifier(column.name) if column else 'null' -%}
    {%- set stored_as = column.dtype | lower if column else '' -%}
    {%- if stored_as.startswith('timestamp') -%}
        {%- set value = ews_local_time(value, stored_as, ews_setting('time_zone') or 'UTC') -%}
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


{# Stops a model before it starts on an input that is far larger than any institution's. #}
{% macro ews_stop_above_limits(name) %}
    {% set layout = ews_input_layout()[name] %}
    {% set relation = ews_input_relation(name) %}
    {% if ews_is_building() and relation is not none and model.resource_type == 'model' %}
        {% set sizes = {
            'rows': run_query('select count(*) from ' ~ relation)[0][0] if 'max_rows' in layout else 0,
            'columns': ews_input_columns(name) | reject('in', ['read_problem', 'read_problem_column', 'read_problem_fix']) | list | length,
        } %}
        {% for unit, size in sizes.items() if size > layout.get('max_' ~ unit, size) %}
            {% do exceptions.raise_compiler_error(
                name ~ ' has ' ~ size ~ ' ' ~ unit ~ ', over the limit of ' ~ layout['max_' ~ unit]
                ~ '. Check that it is the right table, and leave out the ' ~ unit ~ ' that you do not need.'
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
