{# Unix seconds as the clocks in `zone` showed them. #}
{% macro ews_from_unix(seconds, zone) -%}
    {{ return(adapter.dispatch('ews_from_unix', 'early_warning')(seconds, early_warning.ews_literal(zone))) }}
{%- endmacro %}

{% macro default__ews_from_unix(seconds, zone) -%}
    timezone({{ zone }}, to_timestamp({{ seconds }}))
{%- endmacro %}

{% macro spark__ews_from_unix(seconds, zone) -%}
    convert_timezone('UTC', {{ zone }}, timestampadd(second, {{ seconds }}, timestamp_ntz '1970-01-01'))
{%- endmacro %}


{# A time with no zone, which is known to be UTC, as the clocks in `zone` showed it. #}
{% macro ews_from_utc(timestamp, zone) -%}
    {{ return(adapter.dispatch('ews_from_utc', 'early_warning')(timestamp, early_warning.ews_literal(zone))) }}
{%- endmacro %}

{% macro default__ews_from_utc(timestamp, zone) -%}
    timezone({{ zone }}, timezone('UTC', {{ timestamp }}))
{%- endmacro %}

{% macro spark__ews_from_utc(timestamp, zone) -%}
    convert_timezone('UTC', {{ zone }}, {{ timestamp }})
{%- endmacro %}


{# The whole minutes since 1970 of a time with no zone. #}
{% macro ews_unix_minute(timestamp) -%}
    (
        cast({{ early_warning.ews_days_between("cast('1970-01-01' as date)", 'cast(' ~ timestamp ~ ' as date)') }} as bigint) * 1440
        + cast(extract(hour from {{ timestamp }}) * 60 + extract(minute from {{ timestamp }}) as bigint)
    )
{%- endmacro %}


{# The whole number that a regular expression's one group matches, or null. #}
{% macro ews_number_in(text, pattern) -%}
    cast(nullif({{ adapter.dispatch('ews_matched_part', 'early_warning')(text, early_warning.ews_literal(pattern)) }}, '') as bigint)
{%- endmacro %}

{% macro default__ews_matched_part(text, pattern) -%}
    regexp_extract({{ text }}, {{ pattern }}, 1)
{%- endmacro %}

{% macro postgres__ews_matched_part(text, pattern) -%}
    substring({{ text }} from {{ pattern }})
{%- endmacro %}


{# A text's runs of letters and of digits, in lower case and one space apart: LAW101 is like Law-101. #}
{% macro ews_plain_words(text) -%}
    {{ return(adapter.dispatch('ews_plain_words', 'early_warning')(text)) }}
{%- endmacro %}

{% macro default__ews_plain_words(text) -%}
    trim(regexp_replace(regexp_replace(lower({{ text }}), '([0-9]+)', ' \1 ', 'g'), '[[:space:][:punct:]]+', ' ', 'g'))
{%- endmacro %}

{% macro spark__ews_plain_words(text) -%}
    trim(regexp_replace(regexp_replace(lower({{ text }}), '([0-9]+)', ' $1 '), r'[\s\p{Punct}]+', ' '))
{%- endmacro %}
