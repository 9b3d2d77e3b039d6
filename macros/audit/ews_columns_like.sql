{#
    The columns whose names alone say what `kind` they are, however they are spaced or cased:
    `personal` (it names people or holds free text), `age`, or `code` (its numbers are labels).
#}
{% macro ews_columns_like(columns, kind) %}
    {% set signs = {
        'personal': {
            'whole_names': [
                'name', 'fullname', 'middlename', 'givenname', 'familyname', 'preferredname', 'id', 'userid',
                'nationalid', 'passportnumber', 'address', 'homeaddress', 'mobile',
            ],
            'last_words': [
                'firstname', 'lastname', 'forename', 'surname', 'username', 'ssn', 'dob', 'dateofbirth', 'birthdate',
                'birthday', 'email', 'emailaddress', 'phone', 'phonenumber', 'telephone',
                'note', 'notes', 'comment', 'comments', 'remarks', 'details', 'freetext',
                'guardianname', 'parentname', 'contactname', 'emergencycontact', 'nextofkin',
            ],
        },
        'age': {'any_words': ['age']},
        'code': {
            'any_words': ['code', 'id', 'ethnicity', 'race', 'nationality', 'country', 'language', 'religion'],
            'last_words': [
                'campus', 'category', 'course', 'department', 'disability', 'domicile', 'faculty', 'group', 'major', 'mode',
                'module', 'occupation', 'postcode', 'program', 'programme', 'qualification', 'region', 'school', 'status',
                'type', 'zip', 'zipcode',
            ],
        },
    }[kind] %}

    {% set found = [] %}
    {% for column in columns %}
        {% set words = (column | lower | replace('student', ' ') | replace('_', ' ') | replace('-', ' ') | replace('.', ' ')).split() %}
        {% set endings = [] %}
        {% for word in words %}{% do endings.append(words[loop.index0:] | join) %}{% endfor %}
        {% if words | join in signs.get('whole_names', [])
            or (endings | select('in', signs.get('last_words', [])) | list and words[0] not in ['has', 'is'])
            or words | select('in', signs.get('any_words', [])) | list %}
            {% do found.append(column) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
