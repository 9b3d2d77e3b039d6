{#
    Removes a student from every table of ours: the one exception to only appending. It goes by the
    columns that a table really has, so a new table needs no entry here. Audits and models hold no ids.
#}
{% macro ews_erase_student(student_id) %}
    {% do early_warning.ews_restore_backups() %}
    {% set problems = early_warning.ews_setting_problems() or early_warning.ews_schema_problems() %}
    {% if student_id is not string or not student_id | trim %}
        {% do problems.append('Put the student_id in quotes, so that leading zeros survive.') %}
    {% endif %}
    {% if problems %}
        {% do exceptions.raise_compiler_error('Nothing was erased.\n- ' ~ problems | join('\n- ')) %}
    {% endif %}

    {% set id = early_warning.ews_literal(student_id | trim) %}
    {% set erased = [] %}
    {% set is_student = early_warning.ews_is_student(id) %}
    {% do early_warning.ews_sum_files_again(is_student) %}
    {% do early_warning.ews_work_features_out_again() %}
    {% set owners = dict(early_warning.ews_platform_owners(id), student_id=is_student) %}
    {% for table in early_warning.ews_tables() %}
        {% set columns = adapter.get_columns_in_relation(table) | map(attribute='name') | map('lower') | list %}
        {% for column, is_theirs in owners.items() if column in columns and early_warning.ews_has_rows(table, is_theirs) %}
            {% do early_warning.ews_delete_rows(table, is_theirs) %}
            {% do erased.append(table.identifier) if table.identifier not in erased %}
        {% endfor %}

        {# An input's problem quotes a record. Its row stays, since an error must go on stopping builds. #}
        {% for column, rows in {'example': 'true', 'message': "topic = 'input'" if 'topic' in columns}.items() if rows and column in columns %}
            {% set without = 'replace(' ~ column ~ ', ' ~ id ~ ", '[erased]')" %}
            {% set is_quoted = rows ~ ' and ' ~ without ~ ' <> ' ~ column %}
            {% if early_warning.ews_has_rows(table, is_quoted) %}
                {% do early_warning.ews_update_rows(table, column, without, is_quoted) %}
                {% do erased.append(table.identifier) %}
            {% endif %}
        {% endfor %}
    {% endfor %}

    {% set public = erased | select('in', graph.nodes.values() | selectattr('access', 'equalto', 'public') | map(attribute='alias') | list) | list %}
    {% do log(
        'Erased rows from ' ~ (public | sort + [(erased | length - public | length) ~ ' internal tables']) | join(', ')
        ~ '. Remove the student from the inputs too, and build.'
        if erased else 'No table has that student_id, so nothing was erased.', info=true
    ) %}
{% endmacro %}


{# Whether a row's student_id is this one, or an alias or other case of it that the last build matched. #}
{% macro ews_is_student(id, column='student_id') %}
    {% set written = 'trim(cast(' ~ column ~ ' as ' ~ early_warning.ews_text() ~ '))' %}
    {% set ids = early_warning.ews_stored('stg_ews__ids') %}
    {% set tests = [written ~ ' = ' ~ id] %}
    {% for spelling, exact in (run_query('select spelling, is_ambiguous from ' ~ ids ~ ' where student_id = ' ~ id) if ids else []) %}
        {% do tests.append((written if exact else 'lower(' ~ written ~ ')') ~ ' = ' ~ early_warning.ews_literal(spelling)) %}
    {% endfor %}
    {{ return('(' ~ tests | join(' or ') ~ ')') }}
{% endmacro %}


{# For each column in which a connector names a person, whether it is this student. #}
{% macro ews_platform_owners(id) %}
    {% set owners, accounts = {}, [] %}
    {% for table in early_warning.ews_tables() if table.identifier in ['platform_ews__users', 'stored_ews__canvas_visits'] %}
        {% do accounts.extend(run_query('select distinct user_id from ' ~ table ~ ' where ' ~ early_warning.ews_is_student(id)).columns[0]) %}
    {% endfor %}
    {% for column in ['user_id', 'userid', 'relateduserid', 'studentid'] if accounts %}
        {% do owners.update({column: early_warning.ews_is_one_of(early_warning.ews_id(column), accounts)}) %}
    {% endfor %}
    {% for column in ['idnumber', 'sis_user_id', 'institution_id'] %}
        {% do owners.update({column: early_warning.ews_is_student(id, column)}) %}
    {% endfor %}
    {{ return(owners) }}
{% endmacro %}


{# The tables of our models, and those that an earlier release left in the internal schema. #}
{% macro ews_tables() %}
    {% set internal = early_warning.ews_stored('int_ews__settings') %}
    {% set tables = {} %}
    {% for row in (list_relations_without_caching(internal.without_identifier()) if internal else []) %}
        {% if modules.re.match('(int|stg|stored|files|demo|platform|moodle|moodle_logs|canvas)_ews__', row[1]) %}
            {% do tables.update({row[1]: adapter.get_relation(internal.database, internal.schema, row[1])}) %}
        {% endif %}
    {% endfor %}
    {% for node in graph.nodes.values() if node.unique_id.startswith('model.early_warning.') %}
        {% do tables.update({node.alias: early_warning.ews_stored(node.name)}) %}
    {% endfor %}
    {{ return(tables.values() | select | selectattr('is_table') | list) }}
{% endmacro %}


{% macro ews_has_rows(table, condition) %}
    {{ return(run_query('select count(*) from ' ~ table ~ ' where ' ~ condition)[0][0] > 0) }}
{% endmacro %}


{# A student who is erased by mistake is still in the activity files, and must not look inactive. #}
{% macro ews_sum_files_again(is_student) %}
    {% set sums = early_warning.ews_stored('stg_ews__activity') %}
    {% if sums and sums.is_table and early_warning.ews_sums_changed_files_only() %}
        {% do early_warning.ews_update_rows(
            sums, 'basis', 'null', 'source_file in (select source_file from ' ~ sums ~ ' where ' ~ is_student ~ ')'
        ) %}
    {% endif %}
{% endmacro %}


{# Nor may their past terms stay without features. #}
{% macro ews_work_features_out_again() %}
    {% set features = early_warning.ews_stored('int_ews__point_features') %}
    {% if features and features.is_table and early_warning.ews_reuses_features() %}
        {% if 'basis' in adapter.get_columns_in_relation(features) | map(attribute='name') %}
            {% do early_warning.ews_update_rows(features, 'basis', 'null', 'basis is not null') %}
        {% endif %}
    {% endif %}
{% endmacro %}
