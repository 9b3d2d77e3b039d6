{#
    What the feed rule adds up for each term, module and group, over int_ews__enrolment_traces. An
    `amount` may fall as far as its `base` does: when students leave the records, their work goes too.
#}
{% macro ews_watched_amounts() %}
    {{ return({
        'enrolments': {'input': 'enrolments', 'column': 'student_id', 'amount': '1', 'base': '0', 'noun': 'enrolments'},
        'returning': {
            'input': 'enrolments', 'column': 'student_id', 'amount': 'is_returning', 'base': '1',
            'noun': 'matches between a student_id and its earlier terms',
        },
        'results': {'input': 'enrolments', 'column': 'final_mark', 'amount': 'results', 'base': '1', 'noun': 'results'},
        'withdrawals': {'input': 'enrolments', 'column': 'withdrawn_on', 'amount': 'withdrawals', 'base': '1', 'noun': 'withdrawals'},
        'marks': {
            'input': 'enrolments', 'column': 'final_mark', 'amount': 'round(final_mark)', 'base': 'case when final_mark is not null then 1 end',
            'noun': 'final marks', 'is_total': true,
        },
        'work_set': {'input': 'assessments', 'column': 'assessment_id', 'amount': 'work_set', 'base': '1', 'noun': 'pieces of work set'},
        'hand_ins': {'input': 'submissions', 'column': 'student_id', 'amount': 'hand_ins', 'base': 'work_set', 'noun': 'hand-ins by enrolled students'},
        'scored': {'input': 'submissions', 'column': 'score', 'amount': 'scores', 'base': 'hand_ins', 'noun': 'scores'},
        'scores': {'input': 'submissions', 'column': 'score', 'amount': 'round(score_total)', 'base': 'scores', 'noun': 'scores', 'is_total': true},
        'active_days': {'input': 'activity', 'column': 'student_id', 'amount': 'active_days', 'base': '1', 'noun': 'active days of enrolled students'},
        'kinds': {'input': 'activity', 'column': 'kind', 'amount': 'days_with_kind', 'base': 'active_days', 'noun': 'known kinds of event'},
        'seconds': {'input': 'activity', 'column': 'seconds_spent', 'amount': 'days_with_seconds', 'base': 'active_days', 'noun': 'values of seconds_spent'},
    }) }}
{% endmacro %}


{# One select of int_ews__input_counts or its siblings. `subject` may be stored; `detail` never is. #}
{% macro ews_count_columns(measure, amount, base='1', scope="'input'", term_id="''", subject="''", part="''", detail='null', students='null') -%}
    {%- set text = ews_text() -%}
    {{ ews_key([measure, scope, term_id, subject, 'cast(' ~ part ~ ' as ' ~ text ~ ')']) }} as count_key,
    cast({{ measure }} as {{ text }}) as measure,
    cast({{ scope }} as {{ text }}) as scope,
    cast({{ term_id }} as {{ text }}) as term_id,
    cast({{ subject }} as {{ text }}) as subject,
    cast({{ detail }} as {{ text }}) as detail,
    cast({{ students }} as bigint) as students,
    cast(coalesce({{ amount }}, 0) as {{ ews_double() }}) as amount,
    cast(coalesce({{ base }}, 0) as {{ ews_double() }}) as base
{%- endmacro %}


{# A date as a count of days, so that it can be stored among the counts. #}
{% macro ews_day_number(date) -%}
    {{ ews_days_between("cast('1900-01-01' as date)", date) }}
{%- endmacro %}


{# The fewest students in a module or group that the feed rule counts or names. #}
{% macro ews_fewest_watched() -%}
    {{ [ews_setting('min_cell_size'), 10] | max }}
{%- endmacro %}
