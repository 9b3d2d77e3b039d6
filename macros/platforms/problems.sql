{# The reasons for leaving events out that need no remedy, each as it follows the word "Events". #}
{% macro ews_harmless_fates() %}
    {{ return({
        'not_student': 'of staff, test students and others who are not students of the course',
        'acting_as': 'of staff who were logged in as somebody else',
        'system': 'of the platform itself, or of nobody who was logged in,',
        'site': 'outside any course, such as sign-ins,',
        'anonymous': 'that the platform keeps anonymous',
        'polling': 'that an open page or app sends by itself',
        'no_user': 'whose description gives no user id, as with some plug-ins,',
        'overlap': 'that another download of the same course also has',
    }) }}
{% endmacro %}


{# Checks for the platform's files that cannot be read, and for its absent tables and columns. #}
{% macro ews_platform_table_problems() %}
    {% set platform, found = ews_setting('platform') | string, ews_platform_columns() %}
    {% set layout, files = ews_platform_layout(platform), ref('platform_ews__files') %}
    {% set one_row = '(select 1 as nothing) as one_row' %}
    {% set checks = [
        'select ' ~ ews_literal(platform) ~ " as input_name, coalesce(table_name, 'files') as column_name, count(*) as rows_affected,"
        ~ " min(read_problem) as example, 'error' as severity, read_problem_fix as fix from " ~ files
        ~ ' where read_problem_fix is not null group by table_name, read_problem_fix',
        ews_problem(
            platform, 'files',
            '(select count(read_problem) as bad, count(*) as total, min(read_problem) as example from ' ~ files
            ~ ' where read_problem_fix is null and found_columns is null group by table_name) as tables_read',
            ['example'], 'Export the table again.', where='2 * bad > total or (bad >= 10 and 20 * bad >= total)', count='sum(bad)'),
        ews_problem(
            platform, 'files', files, ['read_problem'], 'Such rows are left out.',
            severity='warning', where='read_problem is not null and read_problem_fix is null'),
    ] %}

    {% set absent = {'error': [], 'tables': [], 'columns': []} %}
    {% for name, table in layout.items() if found %}
        {% do absent.error.append(name) if name not in found and 'without' not in table %}
        {% do absent.tables.append(name ~ ', so ' ~ table.without) if name not in found and table.without %}
        {% for column in table.types if name in found and column not in found[name] %}
            {% do absent['error' if column in table.required else 'columns'].append(name ~ '.' ~ column) %}
        {% endfor %}
    {% endfor %}

    {% set page = 'docs/' ~ platform | replace('_', '-') ~ '.md' %}
    {% set schema = ews_setting('platform_schema') %}
    {% for severity, is_so, text, fix in [
        ('error', not found, 'Nothing of ' ~ platform ~ ' was found in ' ~ ('the schema ' ~ schema if schema
            else 'a folder of that name in ews_data_dir' ~ (', or a schema of that name' if layout else '')) ~ '.', 'See ' ~ page ~ '.'),
        ('error', absent.error, 'These are needed, and absent: ' ~ absent.error | join(', ') ~ '.', 'Export them too; ' ~ page ~ ' lists them.'),
        ('warning', absent.tables, 'These tables are absent: ' ~ absent.tables | join('; ') ~ '.', 'Export them too, even if they are empty.'),
        ('note', absent.columns, 'These optional columns are absent: ' ~ absent.columns | join(', ') ~ '.', 'Add any that your release has.'),
    ] if is_so %}
        {% do checks.append(ews_problem(platform, 'tables', one_row, [ews_literal(text)], fix, severity=severity)) %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}
