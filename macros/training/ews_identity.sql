{#
    Everything but the data that a model depends on. It holds no date, path or gate setting.
      meaning, features   a stored version may score only while these are still today's
      training_settings   a change fits a new version, while the last one keeps scoring
      method              raise it when a release would fit another model to the same rows and settings
#}
{% macro ews_identity(checkpoint) %}
    {% set identity = {
        'meaning': {'checkpoint': [checkpoint, 0 if checkpoint == 'start' else 'every day']},
        'features': [],
        'training_settings': {},
        'method': 2,
    } %}
    {% for name in ['band_cutoffs', 'max_mark', 'marking_lag_days', 'unobserved_engagement'] %}
        {% do identity.meaning.update({name: ews_setting(name)}) %}
    {% endfor %}
    {% for feature in ews_features() | sort(attribute='name') %}
        {% do identity.features.append(feature.name ~ '@' ~ feature.revision) %}
    {% endfor %}
    {% for name in [
        'model', 'folds', 'max_training_rows', 'target_recall', 'threshold_groups', 'census_day',
        'remedies', 'remedy_trigger_gap', 'max_precision_cost',
    ] %}
        {% do identity.training_settings.update({name: ews_setting(name)}) %}
    {% endfor %}
    {{ return(tojson(identity, sort_keys=true)) }}
{% endmacro %}
