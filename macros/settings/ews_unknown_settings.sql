{# dbt ignores a var that nothing reads, so a slip would leave the default in force unnoticed. #}
{% macro ews_unknown_settings(names) %}
    {% set settings = early_warning.ews_defaults() %}
    {% set problems = [] %}
    {% for name in names if not (name.startswith('ews_') and name[4:] in settings) %}
        {% set meant = early_warning.ews_nearest(name.lower().removeprefix('ews_'), settings) %}
        {% do problems.append(name ~ ' is not a setting. ' ~ ('Did you mean ews_' ~ meant ~ '?' if meant else 'docs/settings.md lists them.')) %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}


{# The choice that shares the most pairs of letters with `word`, if that is half of them or more. #}
{% macro ews_nearest(word, choices) %}
    {% set nearest = {'choice': none, 'likeness': 0.5} %}
    {% for choice in choices %}
        {% set shared = [] %}
        {% for start in range(word | length - 1) if word[start:start + 2] in choice %}
            {% do shared.append(start) %}
        {% endfor %}
        {% set likeness = 2 * shared | length / (word | length + choice | length - 2) %}
        {% if likeness >= nearest.likeness %}
            {% do nearest.update({'choice': choice, 'likeness': likeness}) %}
        {% endif %}
    {% endfor %}
    {{ return(nearest.choice) }}
{% endmacro %}


{# The vars that start with ews_, and those given to this project that only lack that start. #}
{% macro ews_vars_meant_for_us() %}
    {% set given = invocation_args_dict.get('vars', {}) | list %}
    {% set scoped = given | list if project_name == 'early_warning' else [] %}
    {# Nothing documented lists the vars of dbt_project.yml, so a dbt without this method skips them. #}
    {% for project in (var.packages_for_node() if var.packages_for_node is defined else []) %}
        {% do given.extend(project.vars.to_dict()) %}
        {% do scoped.extend(project.vars.to_dict().get('early_warning', {})) %}
    {% endfor %}

    {% set names = [] %}
    {% for name in (given + scoped) | select('string') | unique(case_sensitive=true) %}
        {% if name.startswith('ews_') or (name in scoped and name in early_warning.ews_defaults()) %}
            {% do names.append(name) %}
        {% endif %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
