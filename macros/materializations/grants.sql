{# A host's `+grants` reach every model of a package. Only the public tables take them. #}
{% macro ews_grant(relation) %}
    {% if model.access == 'public' %}
        {% do apply_grants(relation, config.get('grants'), should_revoke=true) %}
    {% endif %}
{% endmacro %}


{# dbt's own materializations grant regardless. This undoes it before their transaction commits. #}
{% macro ews_revoke_internal_grants() -%}
    {%- if execute and model.access != 'public' -%}
        {%- for statement in get_dcl_statement_list(this, config.get('grants') or {}, get_revoke_sql) %}
    {{ statement }};
        {%- endfor -%}
    {%- endif -%}
{%- endmacro %}
