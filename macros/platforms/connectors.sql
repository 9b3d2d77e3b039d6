{# The inputs that today's platform can supply. #}
{% macro ews_platform_inputs() %}
    {% set records = ['terms', 'enrolments', 'assessments', 'submissions', 'activity'] %}
    {% set inputs = {'moodle': records + ['signals'], 'canvas': records, 'moodle_logs': ['activity']} %}
    {{ return(inputs.get(early_warning.ews_setting('platform') | string, [])) }}
{% endmacro %}


{#
    One part of today's connector, in the platform's own ids. models/sources/platform/_platform.yml says
    what each part holds. Logs downloads have only events, so their other parts have no rows.
#}
{% macro ews_connector(part) -%}
    {%- set absent = {
        'users': {'user_id': 'text', 'institution_id': 'text', 'preference': 'integer'},
        'courses': {'course_id': 'text', 'code': 'text', 'name': 'text', 'term_id': 'text', 'starts_on': 'date', 'ends_on': 'date'},
        'members': {'course_id': 'text', 'home_course_id': 'text', 'user_id': 'text', 'is_student': 'boolean'},
    } -%}
    {%- set platform = ews_setting('platform') -%}
    {%- if platform in ['moodle', 'canvas'] or (platform == 'moodle_logs' and part == 'events') -%}
        select * from {{ ref(platform ~ '_ews__' ~ part) }}
    {%- else -%}
        select
            {%- for column, type in absent.get(part, {}).items() %}
            cast(null as {{ ews_type(type) }}) as {{ column }}{{ ',' if not loop.last }}
            {%- endfor %}
        from (select 1 as nothing) as absent where 1 = 0
    {%- endif -%}
{%- endmacro %}


{# A platform's number for something, as an id. #}
{% macro ews_id(number) -%}
    cast({{ number }} as {{ early_warning.ews_text() }})
{%- endmacro %}


{# Unix seconds as the institution's time. Moodle writes 0 or the largest 32-bit number for none. #}
{% macro ews_unix_time(seconds) -%}
    {{ ews_from_unix('case when ' ~ seconds ~ ' between 1 and 2147483646 then ' ~ seconds ~ ' end', ews_setting('time_zone') or 'UTC') }}
{%- endmacro %}


{% macro ews_unix_date(seconds) -%}
    cast({{ ews_unix_time(seconds) }} as date)
{%- endmacro %}


{% macro ews_utc_time(timestamp) -%}
    {{ ews_from_utc(timestamp, ews_setting('time_zone') or 'UTC') }}
{%- endmacro %}


{% macro ews_utc_date(timestamp) -%}
    cast({{ ews_utc_time(timestamp) }} as date)
{%- endmacro %}


{# The first of `words` that a text holds, as its value in that mapping. #}
{% macro ews_first_held(text, words) -%}
    case {% for word, value in words.items() %}when position('{{ word }}' in {{ text }}) > 0 then '{{ value }}' {% endfor %}end
{%- endmacro %}


{# Whether a day belongs to a row of platform_ews__places, and not to the student's next time on that course. #}
{% macro ews_is_placed(rows, day) -%}
    {{ rows }}.course_id = places.course_id and {{ rows }}.user_id = places.user_id
    and {{ day }} >= places.from_on and {{ day }} < places.until_on
{%- endmacro %}
