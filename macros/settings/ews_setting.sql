{#
    Every setting and its default; docs/settings.md says what each does. The defaults live here
    and not in dbt_project.yml, where a host project's models could not see them.
#}
{% macro ews_defaults() %}
    {{ return({
        'source': 'demo' if project_name == 'early_warning' else none,
        'data_dir': none,
        'inputs': {},
        'platform': none,
        'platform_schema': none,
        'columns': {},
        'date_order': none,
        'time_zone': none,
        'as_of_date': none,
        'export_dir': none,
        'allow_shared_schema': false,
        'demo_students': 600,
        'demo_seed': 0,

        'checkpoints': {'start': 0, 'mid': '50%'},
        'band_cutoffs': [60, 80],
        'max_mark': 100,
        'marking_lag_days': 14,
        'census_day': 14,
        'unobserved_engagement': 'missing',

        'model': {},
        'pooled_programmes': [],
        'folds': 6,
        'max_training_rows': 60000,
        'target_recall': 0.80,
        'threshold_groups': ['programme_id', 'study_mode'],
        'remedies': ['joint'],
        'remedy_trigger_gap': 0.02,
        'max_precision_cost': 0.02,
        'force_refit': false,
        'accept_input_changes': false,
        'pinned_versions': [],
        'study_rows': 10000,

        'max_recall_gap': 0.05,
        'min_group_outcomes': 100,
        'expected_attributes': ['first_generation', 'gender', 'ethnicity', 'disability', 'age_band'],
        'worklist_capacity': none,
        'weekly_share': 0.1,
        'min_cell_size': 10,
        'max_drift': 0.5,

        'self_test': false,
    }) }}
{% endmacro %}


{# The var `ews_<name>` as the user gave it, or its default. #}
{% macro ews_given_setting(name) %}
    {# var() renders text as Jinja. A path from the command line is only a path, whatever braces it has. #}
    {% if name.endswith('_dir') and 'ews_' ~ name in invocation_args_dict.get('vars', {}) %}
        {{ return(invocation_args_dict.vars['ews_' ~ name]) }}
    {% endif %}
    {# The simulated university has run the study, and adopted what it found. #}
    {% set is_demo = name == 'pooled_programmes' and early_warning.ews_given_setting('source') == 'demo' %}
    {{ return(var('ews_' ~ name, ['nursing'] if is_demo else early_warning.ews_defaults()[name])) }}
{% endmacro %}


{#
    A setting, for use in a model. While dbt parses, the default stands in, so that a bad value
    meets ews_setting_problems and not a Jinja error. Only the source and the platform shape the graph.
#}
{% macro ews_setting(name) %}
    {{ return(early_warning.ews_given_setting(name) if execute or name in ['source', 'inputs', 'platform'] else early_warning.ews_defaults()[name]) }}
{% endmacro %}


{# Today, as YYYY-MM-DD, in the institution's zone or else in `zone`. Nothing else reads the clock. #}
{% macro ews_today(zone) %}
    {% set own = early_warning.ews_setting('time_zone') %}
    {{ return(run_started_at.astimezone(modules.pytz.timezone(own if own and own in modules.pytz.all_timezones else zone)).strftime('%Y-%m-%d')) }}
{% endmacro %}


{# The last date that is not in the future. With no zone set, that is today where days begin first. #}
{% macro ews_latest_date() %}
    {{ return(early_warning.ews_today('Pacific/Kiritimati')) }}
{% endmacro %}


{# The as-of date, as YYYY-MM-DD. #}
{% macro ews_as_of_date() %}
    {% set fixed_dates = {'demo': '2026-11-02', 'oulad': '2015-02-15'} %}
    {% set chosen = early_warning.ews_setting('as_of_date') or fixed_dates.get(early_warning.ews_setting('source') | string) %}
    {{ return(chosen | string if chosen else early_warning.ews_today('UTC')) }}
{% endmacro %}


{# The as-of date, as SQL. #}
{% macro ews_as_of() -%}
    cast({{ early_warning.ews_literal(early_warning.ews_as_of_date()) }} as date)
{%- endmacro %}


{# Where the Parquet exports go: beside a DuckDB file, and under the current folder otherwise. #}
{% macro ews_export_dir() %}
    {% set beside_database = modules.re.sub('[.][A-Za-z]*$', '', target.path) ~ '_exports' if 'path' in target else none %}
    {{ return(early_warning.ews_setting('export_dir') or beside_database or 'exports/' ~ target.schema) }}
{% endmacro %}
