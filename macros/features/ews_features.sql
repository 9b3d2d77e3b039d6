{#
    The features, as models/features/ews__features.yml declares them. A model can read that file
    only while it runs, so the list is empty during parsing.
#}
{% macro ews_features() %}
    {% set features = [] %}
    {% if execute %}
        {% for column in graph.nodes['model.early_warning.ews__features'].columns.values() if 'family' in column.meta %}
            {% set defaults = {'revision': 1, 'from_peers': false, 'is_erratic': false} %}
            {% do features.append(dict(dict(defaults, **column.meta), name=column.name)) %}
        {% endfor %}
    {% endif %}
    {{ return(features) }}
{% endmacro %}


{# The families of features, each computed by the model int_ews__<family>_features. #}
{% macro ews_declared_families() %}
    {{ return(['enrolment', 'history', 'module', 'coursework', 'engagement']) }}
{% endmacro %}

{# Those, and the institution's own signals. #}
{% macro ews_feature_families() %}
    {{ return(ews_declared_families() + ['signals']) }}
{% endmacro %}
