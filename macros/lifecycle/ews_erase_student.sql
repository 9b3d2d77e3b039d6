{#
    Deletes a student's rows from every public table: the one exception to only appending. Audits and
    models hold no student's rows, and the working tables follow the inputs at the next build.
#}
{% macro ews_erase_student(student_id) %}
    {% do early_warning.ews_restore_backups() %}
    {% set problems = early_warning.ews_setting_problems() or early_warning.ews_schema_problems() %}
    {% if student_id is not string %}
        {% do problems.append('Put the student_id in quotes, so that leading zeros survive.') %}
    {% endif %}
    {% if problems %}
        {% do exceptions.raise_compiler_error('Nothing was erased.\n- ' ~ problems | join('\n- ')) %}
    {% endif %}

    {% set is_student = 'student_id = ' ~ early_warning.ews_literal(student_id) %}
    {% set erased = [] %}
    {% for node in graph.nodes.values() if node.unique_id.startswith('model.early_warning.ews__') and 'student_id' in node.columns %}
        {% set table = early_warning.ews_stored(node.name) %}
        {% set rows = run_query('select count(*) from ' ~ table ~ ' where ' ~ is_student)[0][0] if table else 0 %}
        {% if rows %}
            {% do early_warning.ews_delete_rows(table, is_student) %}
            {% do erased.append(node.name ~ ' (' ~ rows ~ ')') %}
        {% endif %}
    {% endfor %}

    {% do log(
        'Erased rows from ' ~ erased | sort | join(', ') ~ '. Remove the student from the inputs too, and build.'
        if erased else 'No published table has that student_id, so nothing was erased.', info=true
    ) %}
{% endmacro %}
