{%- set settings = {} -%}
{%- for name in ews_defaults() -%}
    {%- do settings.update({name: ews_setting(name)}) -%}
{%- endfor -%}
{%- do settings.update({
    'as_of_date': ews_as_of_date(),
    'accept_input_changes': ews_setting('accept_input_changes') | string,
    'export_dir': ews_export_dir(),
    'is_export_dir_given': ews_setting('export_dir') is not none,
    'schema': [target.get('database'), target.schema] | select | join('.'),
    'format_version': ews_format_version(),
    'input_layout': ews_input_layout(),
    'features': ews_features(),
    'families': ews_feature_families(),
}) -%}

select {{ ews_literal(tojson(settings)) }} as settings
