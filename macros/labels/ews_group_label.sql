{# Columns and codes as a dean would say them. Tables keep the originals, which overrides match on. #}
{% macro ews_attribute_label(attribute) -%}
    {%- set names = {'imd': 'deprivation', 'simd': 'deprivation', 'fsm': 'free school meals', 'polar': 'POLAR', 'gpa': 'GPA'} -%}
    {%- set words = early_warning.ews_with_words("replace(" ~ attribute ~ ", '_', ' ')", names) -%}
    concat(upper(substr({{ words }}, 1, 1)), substr({{ words }}, 2))
{%- endmacro %}


{% macro ews_value_label(attribute, group_value) -%}
    case
        when {{ attribute }} like '%gender%' or {{ attribute }} like 'sex%' or {{ attribute }} like '% sex'
            then {{ early_warning.ews_with_words(group_value, {'F': 'female', 'M': 'male', 'Y': 'yes', 'N': 'no'}) }}
        when {{ attribute }} like '%imd%' and {{ group_value }} in ('0-10%', '0-20%')
            then concat('most deprived ', substr({{ group_value }}, 3))
        when {{ attribute }} like '%imd%' and {{ group_value }} in ('80-100%', '90-100%')
            then concat('least deprived ', case when {{ group_value }} = '80-100%' then '20%' else '10%' end)
        {#- Elsewhere, N could be North. #}
        when {{ early_warning.ews_matches(attribute, '(is_|has_).*|.*(disab|first_gen|care|pell|fsm|veteran|international|flag).*') }}
            then {{ early_warning.ews_with_words(group_value, {'Y': 'yes', 'N': 'no'}) }}
        else {{ early_warning.ews_with_words(group_value, {'55<=': '55 and over'}) }}
    end
{%- endmacro %}


{# Such as "Gender (female)". #}
{% macro ews_group_label(attribute='attribute', group_value='group_value') -%}
    concat({{ early_warning.ews_attribute_label(attribute) }}, ' (', {{ early_warning.ews_value_label(attribute, group_value) }}, ')')
{%- endmacro %}


{# A text with some of its whole words replaced. #}
{% macro ews_with_words(text, words) -%}
    trim({{ 'replace(' * words | length }}concat(' ', {{ text }}, ' ')
    {%- for word, other in words.items() %}, ' {{ word }} ', ' {{ other }} '){% endfor %})
{%- endmacro %}
