{#
    One of the platform's tables, from its files or its schema, cast to ews_platform_layout. An absent
    column is null, and an absent table has no rows; int_ews__platform_problems reports both.
#}
{% macro ews_platform_table(name) -%}
    {%- set files, log = ref('platform_ews__files'), ref('platform_ews__log_files') -%}
    {%- if execute -%}
        {%- set table = ews_platform_layout(ews_setting('platform'))[name] -%}
        {%- if ews_platform_has_files() -%}
    select {% for column in table.types %}{{ ews_identifier(column) }}, {% endfor %}read_problem
    from {{ log if table.is_log else files ~ " where table_name = '" ~ name ~ "' and read_problem is null" }}
        {%- else -%}
            {{ ews_table_in_schema(ews_platform_relation(name), table) }}
        {%- endif -%}
    {%- endif -%}
{%- endmacro %}


{% macro ews_table_in_schema(relation, table) -%}
    {%- set present = ews_columns_of(relation) -%}
    select
        {%- for column in table.types %}
        {{ table.get('redact', {}).get(column, ews_identifier(column)) }} as {{ ews_identifier(column) }},
        {%- endfor %}
        cast(null as {{ ews_text() }}) as read_problem
    from (
        select
            {%- for name, type in table.types.items() %}
            {%- set column = present.get(name) %}
            {%- set value = ews_identifier(column.name) if column else 'null' %}
            {#- A loader may have left every column as text, or given Canvas's times a zone. #}
            {%- if column and (type == 'text' or column.is_string()) %}
                {%- set value = 'nullif(trim(cast(' ~ value ~ ' as ' ~ ews_text() ~ ")), '')" %}
            {%- elif column and type == 'timestamp' %}
                {%- set value = ews_local_time(value, column.dtype | lower, 'UTC') %}
            {%- endif %}
            cast({{ value }} as {{ ews_type(type) }}) as {{ ews_identifier(name) }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ relation or '(select 1 as nothing) as absent where 1 = 0' }}
    ) as typed
    where {{ table.get('rows', 'true') }}
{%- endmacro %}


{# Whether there is a folder for the platform. Without one, its tables are in the warehouse. #}
{% macro ews_platform_has_files() %}
    {{ return(ews_setting('platform_schema') is none and ews_is_filled(ref('platform_ews__files'))) }}
{% endmacro %}


{# A table in the platform's schema, or none. dap keeps Canvas's log in a schema of its own. #}
{% macro ews_platform_relation(name) %}
    {% set platform = ews_setting('platform') %}
    {% set database, _, schema = (ews_setting('platform_schema') or platform).rpartition('.') %}
    {% for schema in [schema] + ([schema ~ '_logs'] if name == 'web_logs' else []) %}
        {% set place = api.Relation.create(database=database or this.database, schema=schema).quote(schema=true, identifier=true) %}
        {% if adapter.check_schema_exists(place.database, schema) %}
            {% set names = list_relations_without_caching(place).columns[1].values() %}
            {% set identifier = (ews_moodle_prefix(names) if platform == 'moodle' else '') ~ name %}
            {% if identifier in names %}
                {{ return(place.incorporate(path={'identifier': identifier}, type='table')) }}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# What a site puts before its tables' names. Beside other copies, such as a test site's, mdl_ wins. #}
{% macro ews_moodle_prefix(names) %}
    {% set prefixes = [] %}
    {% for name in names | sort if name.endswith('user_enrolments') %}
        {% do prefixes.append(name.removesuffix('user_enrolments')) %}
    {% endfor %}
    {{ return('mdl_' if 'mdl_' in prefixes or not prefixes else prefixes | first) }}
{% endmacro %}


{# The columns that each of the platform's tables really has. An absent table is left out. #}
{% macro ews_platform_columns() %}
    {% set files, found = ref('platform_ews__files'), {} %}
    {% if execute and ews_platform_has_files() %}
        {% for name, columns in run_query('select table_name, found_columns from ' ~ files ~ ' where found_columns is not null') %}
            {% do found.update({name: columns.split()}) %}
        {% endfor %}
    {% elif execute %}
        {% for name in ews_platform_layout(ews_setting('platform')) %}
            {% set relation = ews_platform_relation(name) %}
            {% do found.update({name: ews_columns_of(relation) | list} if relation else {}) %}
        {% endfor %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}
