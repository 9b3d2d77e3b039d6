{# One key of a JSON object, as text that the engine writes alike for equal values with sorted keys. #}
{% macro ews_json_part(json, key) -%}
    {{ return(adapter.dispatch('ews_json_part', 'early_warning')(json, key)) }}
{%- endmacro %}

{% macro default__ews_json_part(json, key) -%}
    cast(json_extract({{ json }}, '$.{{ key }}') as text)
{%- endmacro %}

{% macro postgres__ews_json_part(json, key) -%}
    cast(cast({{ json }} as jsonb) -> '{{ key }}' as text)
{%- endmacro %}

{% macro spark__ews_json_part(json, key) -%}
    get_json_object({{ json }}, '$.{{ key }}')
{%- endmacro %}

{# In a select list: one row for each text in the array under a key. #}
{% macro ews_json_items(json, key) -%}
    {{ return(adapter.dispatch('ews_json_items', 'early_warning')(json, key)) }}
{%- endmacro %}

{% macro default__ews_json_items(json, key) -%}
    unnest(json_extract_string({{ json }}, '$.{{ key }}[*]'))
{%- endmacro %}

{% macro postgres__ews_json_items(json, key) -%}
    json_array_elements_text(cast({{ json }} as json) -> '{{ key }}')
{%- endmacro %}

{% macro spark__ews_json_items(json, key) -%}
    explode(from_json(get_json_object({{ json }}, '$.{{ key }}'), 'array<string>'))
{%- endmacro %}
