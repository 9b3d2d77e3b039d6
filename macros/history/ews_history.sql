{# The layout of the stored tables and models. Raise it only together with a tested migration. #}
{% macro ews_format_version() %}
    {{ return(3) }}
{% endmacro %}

{#
    The tables that are only appended to, and cannot be rebuilt from the inputs. Each has the format
    that first had it, and the columns that a build reads back before it adds to the table. One with a
    `platform` is there only from the first build with that platform.
#}
{% macro ews_history() %}
    {{ return({
        'stored_ews__builds': {'since': 1, 'columns': {'source_name': 'text', 'as_of_date': 'date', 'format_version': 'integer'}},
        'stored_ews__versions': {'since': 1, 'columns': {
            'model_version': 'text', 'checkpoint': 'text', 'finished_terms': 'bigint', 'identity_json': 'text', 'model_json': 'text',
        }},
        'stored_ews__row_hashes': {'since': 2, 'columns': {
            'model_version': 'text', 'row_hash': 'bigint', 'peer_mix': 'number', 'sampled_up_to': 'bigint',
        }},
        'stored_ews__fold_models': {'since': 2},
        'stored_ews__nominations': {'since': 1, 'columns': {
            'model_version': 'text', 'checkpoint': 'text', 'nomination_number': 'bigint',
        }},
        'ews__backtest_predictions': {'since': 1},
        'ews__model_metrics': {'since': 1, 'columns': {
            'model_version': 'text', 'checkpoint': 'text', 'fold': 'text', 'cutoff_date': 'date',
        }},
        'ews__accuracy_by_week': {'since': 2},
        'ews__gap_diagnosis': {'since': 1},
        'ews__remedies': {'since': 1},
        'stored_ews__audits': {'since': 1, 'columns': {
            'model_version': 'text', 'audit_number': 'bigint', 'capacity': 'bigint', 'scope': 'text',
            'attribute': 'text', 'group_value': 'text', 'members': 'bigint',
        }, 'added': {'checkpoint': 'text'}},
        'ews__deployments': {'since': 1, 'columns': {
            'model_version': 'text', 'decision': 'text', 'reason': 'text', 'decision_number': 'bigint',
        }},
        'stored_ews__input_counts': {'since': 2, 'columns': {
            'count_key': 'bigint', 'measure': 'text', 'scope': 'text', 'term_id': 'text', 'subject': 'text',
            'amount': 'number', 'base': 'number', 'is_settled': 'boolean', 'build_number': 'bigint',
        }},
        'stored_ews__canvas_visits': {'since': 3, 'platform': 'canvas'},
        'ews__prediction_history': {'since': 1, 'columns': {
            'student_id': 'text', 'module_id': 'text', 'term_id': 'text', 'as_of_date': 'date', 'model_version': 'text',
            'predicted_band': 'text', 'p_at_risk': 'number', 'publication_number': 'bigint',
        }},
    }) }}
{% endmacro %}

{# Tables that a build also reads back from the build before, but can work out afresh. #}
{% macro ews_carried_over() %}
    {{ return({
        'stg_ews__activity': {'columns': {'source_file': 'text', 'basis': 'bigint', 'read_problem': 'text'}},
        'int_ews__point_features': {'columns': {'term_id': 'text', 'term_day': 'integer'}, 'added': {'basis': 'bigint'}},
        'ews__model_versions': {'columns': {'model_version': 'text', 'nomination_number': 'bigint', 'is_serving': 'boolean'}},
        'ews__model_curves': {'columns': {
            'model_version': 'text', 'checkpoint': 'text', 'curve': 'text', 'step': 'integer', 'enrolments': 'bigint',
            'at_risk_outcomes': 'bigint', 'predicted_risk': 'number', 'outcome_rate': 'number', 'listed_share': 'number',
            'reached_share': 'number', 'min_cell_size': 'integer',
        }},
    }) }}
{% endmacro %}
