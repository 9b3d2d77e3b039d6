{# A user's text as an SQL string, whatever quotes or backslashes it holds. #}
{% macro ews_literal(value) -%}
    {{ return(adapter.dispatch('ews_literal', 'early_warning')(value | string)) }}
{%- endmacro %}

{% macro default__ews_literal(value) -%}
    '{{ value | replace("'", "''") }}'
{%- endmacro %}

{% macro spark__ews_literal(value) -%}
    '{{ value | replace("\\", "\\\\") | replace("'", "\\'") | replace("${", "$\\{") }}'
{%- endmacro %}


{# A user's column name as an SQL identifier. #}
{% macro ews_identifier(name) -%}
    {{ return(adapter.dispatch('ews_identifier', 'early_warning')(name)) }}
{%- endmacro %}

{% macro default__ews_identifier(name) -%}
    "{{ name | replace('"', '""') }}"
{%- endmacro %}

{% macro spark__ews_identifier(name) -%}
    `{{ name | replace('`', '``') }}`
{%- endmacro %}


{# Whether the whole of a text matches a regular expression. #}
{% macro ews_matches(text, pattern) -%}
    {{ return(adapter.dispatch('ews_matches', 'early_warning')(text, early_warning.ews_literal('^(' ~ pattern ~ ')$'))) }}
{%- endmacro %}

{% macro default__ews_matches(text, pattern) -%}
    ({{ text }} ~ {{ pattern }})
{%- endmacro %}

{% macro spark__ews_matches(text, pattern) -%}
    ({{ text }} rlike {{ pattern }})
{%- endmacro %}


{# A 60-bit key made from text columns. It is the same on every engine, so it also seeds samples. #}
{% macro ews_key(columns) -%}
    {%- set parts = [] -%}
    {%- for column in columns -%}
        {%- do parts.append('length(' ~ column ~ "), ':', " ~ column) -%}
    {%- endfor -%}
    {{ return(adapter.dispatch('ews_key', 'early_warning')('substr(md5(concat(' ~ parts | join(', ') ~ ')), 1, 15)')) }}
{%- endmacro %}

{% macro default__ews_key(digits) -%}
    cast('0x' || {{ digits }} as bigint)
{%- endmacro %}

{% macro postgres__ews_key(digits) -%}
    cast(cast('x' || {{ digits }} as bit(60)) as bigint)
{%- endmacro %}

{% macro spark__ews_key(digits) -%}
    cast(conv({{ digits }}, 16, 10) as bigint)
{%- endmacro %}


{# An aggregate: the texts in code-point order, with `separator` between them. #}
{% macro ews_join_text(text, separator=' ') -%}
    {{ return(adapter.dispatch('ews_join_text', 'early_warning')(text, early_warning.ews_literal(separator))) }}
{%- endmacro %}

{% macro default__ews_join_text(text, separator) -%}
    string_agg({{ text }}, {{ separator }} order by {{ text }} collate "C")
{%- endmacro %}

{% macro spark__ews_join_text(text, separator) -%}
    nullif(concat_ws({{ separator }}, sort_array(collect_list({{ text }}))), '')
{%- endmacro %}


{# The distinct parts of a text, sorted and joined, so that their order makes no difference. #}
{% macro ews_sorted_parts(text, separators) -%}
    {{ return(adapter.dispatch('ews_sorted_parts', 'early_warning')(text, early_warning.ews_literal(separators))) }}
{%- endmacro %}

{% macro default__ews_sorted_parts(text, pattern) -%}
    (select string_agg(distinct part, ';' order by part) from unnest(regexp_split_to_array({{ text }}, {{ pattern }})) as parts (part))
{%- endmacro %}

{% macro spark__ews_sorted_parts(text, pattern) -%}
    array_join(array_sort(array_distinct(split({{ text }}, {{ pattern }}))), ';')
{%- endmacro %}


{# Whether a column is one of a list of users' texts, which may be empty. #}
{% macro ews_is_one_of(column, values) -%}
    {%- if values -%}
        ({{ column }} in ({% for value in values %}{{ early_warning.ews_literal(value) }}{{ ', ' if not loop.last }}{% endfor %}))
    {%- else -%}
        false
    {%- endif -%}
{%- endmacro %}
