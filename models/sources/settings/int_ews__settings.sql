{%- set settings = {} -%}
{%- for name in ews_defaults() -%}
    {%- do settings.update({name: ews_setting(name)}) -%}
{%- endfor -%}
{#- YAML reads a constant such as 2026-08-01 as a date, which JSON lacks. -#}
{%- for columns in settings.columns.values() if columns is mapping -%}
    {%- for given in columns.values() if given is mapping and given.get('value') is not none -%}
        {%- do given.update({'value': given.value | string}) -%}
    {%- endfor -%}
{%- endfor -%}
{%- do settings.update({
    'as_of_date': ews_as_of_date(),
    'accept_input_changes': ews_setting('accept_input_changes') | string,
    'export_dir': ews_export_dir(),
    'is_export_dir_given': ews_setting('export_dir') is not none,
    'is_dry_run': ews_is_dry_run(),
    'schema': [target.get('database'), target.schema] | select | join('.'),
    'format_version': ews_format_version(),
    'input_layout': ews_input_layout(),
    'features': ews_features(),
    'families': ews_feature_families(),
}) -%}

select {{ ews_literal(tojson(settings)) }} as settings
