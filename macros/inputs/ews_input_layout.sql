{#
    The input layout, declared once: staging casts by it, the file reader parses by it, and
    `ews init` writes its templates from it. Types are text, number, date, timestamp and boolean.
    An input with `extra_columns` keeps the columns that are not listed, as text. A number column under
    `coded` may hold a word instead, which is read into a column of the same name with `_code` added.
    One that `is_hand_kept` may be saved twice over, and neither an odd row nor one bad file among good ones stops a build.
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
                'section_id': 'text', 'status': 'text',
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
        'student_aliases': {
            'required': {'alias_id': 'text', 'student_id': 'text'},
            'optional': {},
        },
        'courses': {
            'required': {'course_id': 'text', 'module_id': 'text', 'term_id': 'text'},
            'optional': {},
        },
        'assessments': {
            'required': {'assessment_id': 'text', 'module_id': 'text', 'term_id': 'text', 'kind': 'text'},
            'optional': {
                'due_on': 'date', 'weight': 'number', 'max_score': 'number', 'section_id': 'text', 'counted_attempt': 'text',
            },
        },
        'submissions': {
            'required': {'assessment_id': 'text', 'student_id': 'text'},
            'optional': {
                'submitted_at': 'timestamp', 'marked_at': 'timestamp', 'score': 'number', 'seconds_spent': 'number',
                'status': 'text', 'due_on': 'date',
            },
            'coded': ['score'],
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
        'advisers': {
            'required': {'student_id': 'text', 'adviser_id': 'text'},
            'optional': {'term_id': 'text'},
        },
        'contacts': {
            'required': {'student_id': 'text', 'contacted_on': 'date'},
            'optional': {'adviser_id': 'text', 'result': 'text'},
            'is_hand_kept': true,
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


{# The columns of an input as staging reads it, with their types. #}
{% macro ews_input_types(name) %}
    {% set layout = early_warning.ews_input_layout()[name] %}
    {% set types = dict(layout.required, **layout.optional) %}
    {% for column in layout.get('coded', []) %}
        {% do types.update({column ~ '_code': 'text'}) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}
