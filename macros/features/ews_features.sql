{#
    The features, as models/features/ews__features.yml declares them. A model can read that file
    only while it runs, so the list is empty during parsing.
#}
{% macro ews_features() %}
    {% set features = [] %}
    {% if execute %}
        {% for column in graph.nodes['model.early_warning.ews__features'].columns.values() if 'family' in column.meta %}
            {% set defaults = {
                'revision': 1, 'from_peers': false, 'is_erratic': false,
                'when_missing': ews_declared_families()[column.meta.family],
            } %}
            {% do features.append(dict(dict(defaults, **column.meta), name=column.name)) %}
        {% endfor %}
    {% endif %}
    {{ return(features) }}
{% endmacro %}


{#
    The families of features, each computed by the model int_ews__<family>_features, and what an
    adviser reads when a family's figures are missing.
#}
{% macro ews_declared_families() %}
    {{ return({
        'enrolment': 'Some details of the enrolment are not on record',
        'history': 'No earlier marks on record',
        'module': 'This module has no recent results to compare with',
        'coursework': 'Little coursework to go on so far',
        'engagement': 'Some kinds of activity were not logged for this module',
    }) }}
{% endmacro %}

{# Those, and the institution's own signals. #}
{% macro ews_feature_families() %}
    {{ return(ews_declared_families() | list + ['signals']) }}
{% endmacro %}
