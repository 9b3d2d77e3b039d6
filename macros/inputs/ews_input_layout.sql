{#
    The input layout, declared once: staging casts by it, the file reader parses by it, and
    `ews init` writes its templates from it. Types are text, number, date, timestamp and boolean.
    An input with `extra_columns` keeps the columns that are not listed, as text.
#}
{% macro ews_input_layout() %}
    {{ return({
        'terms': {
            'required': {'term_id': 'text', 'starts_on': 'date', 'ends_on': 'date'},
            'optional': {},
            'must_exist': true,
            'max_rows': 5000,
        },
        'enrolments': {
            'required': {'student_id': 'text', 'module_id': 'text', 'term_id': 'text'},
            'optional': {
                'programme_id': 'text', 'study_mode': 'text', 'credits': 'number',
                'prior_attempts': 'number', 'enrolled_on': 'date', 'withdrawn_on': 'date',
                'final_mark': 'number', 'final_grade': 'text', 'result_known_on': 'date',
            },
            'must_exist': true,
            'max_rows': 50000000,
        },
        'students': {
            'required': {'student_id': 'text'},
            'optional': {},
            'extra_columns': true,
            'max_columns': 100,
        },
        'assessments': {
            'required': {'assessment_id': 'text', 'module_id': 'text', 'term_id': 'text', 'kind': 'text'},
            'optional': {'due_on': 'date', 'weight': 'number', 'max_score': 'number'},
        },
        'submissions': {
            'required': {'assessment_id': 'text', 'student_id': 'text', 'submitted_at': 'timestamp'},
            'optional': {'marked_at': 'timestamp', 'score': 'number', 'seconds_spent': 'number'},
        },
        'activity': {
            'required': {'student_id': 'text', 'module_id': 'text', 'term_id': 'text', 'occurred_at': 'timestamp'},
            'optional': {'kind': 'text', 'events': 'number', 'seconds_spent': 'number'},
        },
        'signals': {
            'required': {'student_id': 'text', 'name': 'text', 'value': 'text', 'known_on': 'date'},
            'optional': {'module_id': 'text', 'term_id': 'text'},
        },
        'persistence': {
            'required': {'student_id': 'text', 'term_id': 'text', 'persisted': 'boolean'},
            'optional': {'known_on': 'date'},
        },
        'vendor_predictions': {
            'required': {'student_id': 'text', 'module_id': 'text', 'term_id': 'text', 'predicted_on': 'date'},
            'optional': {'predicted_band': 'text', 'is_flagged': 'boolean'},
        },
        'grades': {
            'required': {'grade': 'text', 'outcome': 'text'},
            'optional': {'mark': 'number'},
        },
        'fairness_overrides': {
            'required': {
                'model_version': 'text', 'attribute': 'text', 'group_value': 'text',
                'approved_by': 'text', 'reason': 'text', 'expires_on': 'date',
            },
            'optional': {},
        },
    }) }}
{% endmacro %}
