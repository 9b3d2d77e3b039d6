{#
    The features, as models/features/ews__features.yml declares them. A model can read that file
    only while it runs, so the list is empty during parsing.
#}
{% macro ews_features() %}
    {% set features = [] %}
    {% if execute %}
        {% for column in graph.nodes['model.early_warning.ews__features'].columns.values() if 'family' in column.meta %}
            {% do features.append(dict({'name': column.name, 'revision': 1, 'from_peers': false}, **column.meta)) %}
        {% endfor %}
    {% endif %}
    {{ return(features) }}
{% endmacro %}


{% macro ews_feature_families() %}
    {{ return(['enrolment', 'history', 'module', 'coursework', 'engagement', 'signals']) }}
{% endmacro %}
