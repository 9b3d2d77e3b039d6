{# What is wrong with the settings, each with its value and the remedy. #}
{% macro ews_setting_problems() %}
    {% set setting = early_warning.ews_setting %}
    {% set within = early_warning.ews_is_within %}
    {% set among = early_warning.ews_is_list_of %}
    {% set source = setting('source') %}
    {% set cutoffs = setting('band_cutoffs') %}
    {% set inputs = early_warning.ews_input_layout() | list %}
    {% set remedies = early_warning.ews_defaults().remedies %}
    {% set has_tables = setting('platform') in ['moodle', 'canvas'] %}

    {% set rules = {
        'source': [source in ['demo', 'oulad', 'files', 'project'], 'one of demo, oulad, files and project. In a dbt project of your own, set it to project under vars (docs/start-with-dbt.md)'],
        'data_dir': [source not in ['oulad', 'files'] or setting('data_dir') is string, 'the folder that holds the files'],
        'inputs': [
            source != 'project' or (
                setting('inputs') is mapping and among(setting('inputs') | list, inputs)
                and (has_tables or among(['terms', 'enrolments'], setting('inputs')))
                and not setting('inputs').values() | reject('string') | list
            ),
            'a mapping from inputs to the names of your models, with at least terms and enrolments. The inputs are ' ~ inputs | join(', ')
        ],
        'platform': [
            setting('platform') is none or (setting('platform') in ['moodle', 'canvas', 'moodle_logs'] and source not in ['demo', 'oulad']),
            'moodle, canvas or moodle_logs, with ews_source set to files or project'
        ],
        'platform_schema': [
            setting('platform_schema') is none or (has_tables and setting('platform_schema') is string),
            "the schema that holds the platform's tables, with ews_platform set to moodle or canvas"
        ],
        'columns': [setting('columns') is mapping and among(setting('columns') | list, inputs), 'a mapping such as {enrolments: {student_id: Student No}}'],
        'date_order': [setting('date_order') in [none, 'day_first', 'month_first'], 'day_first or month_first'],
        'time_zone': [setting('time_zone') is none or setting('time_zone') in modules.pytz.all_timezones, 'a time zone such as Europe/London'],
        'as_of_date': [
            setting('as_of_date') is none or (early_warning.ews_is_date(setting('as_of_date')) and setting('as_of_date') | string <= early_warning.ews_latest_date()),
            'a real date, written as 2026-10-31, and not in the future'
        ],
        'export_dir': [setting('export_dir') is none or setting('export_dir') is string, 'a folder'],
        'allow_shared_schema': [setting('allow_shared_schema') is boolean, 'true or false'],
        'demo_students': [within(setting('demo_students'), 10, 20000, whole=true), 'a whole number of new students a term, from 10 to 20000'],
        'demo_seed': [within(setting('demo_seed'), 0, 1000000000, whole=true), 'a whole number, 0 or more'],
        'checkpoints': [
            early_warning.ews_are_checkpoints(setting('checkpoints')),
            'up to 60 names other than in_term, each with its own whole day (0 to 730) or share of the term (under 100%), such as {start: 0, mid: "50%"}'
        ],
        'max_mark': [within(setting('max_mark'), 1, 10000), 'the highest possible mark'],
        'band_cutoffs': [
            cutoffs is sequence and cutoffs | length == 2 and setting('max_mark') is number
            and within(cutoffs[0], 0, setting('max_mark')) and within(cutoffs[1], 0, setting('max_mark')) and cutoffs[0] < cutoffs[1],
            'two rising marks, no higher than ews_max_mark, such as [60, 80]'
        ],
        'marking_lag_days': [within(setting('marking_lag_days'), 0, 365, whole=true), 'whole days, from 0 to 365'],
        'census_day': [within(setting('census_day'), 0, 365, whole=true), 'whole days, from 0 to 365'],
        'unobserved_engagement': [
            setting('unobserved_engagement') in (['missing', 'typical'] if source == 'demo' else ['missing']),
            "missing. Only the demo allows typical, which gives a student someone else's record"
        ],
        'model': [setting('model') is mapping, 'a mapping such as {family: extra_trees}'],
        'pooled_programmes': [among(setting('pooled_programmes')), 'a list of programme ids, in quotes if they look like numbers'],
        'folds': [within(setting('folds'), 1, 100, whole=true), 'a whole number of terms, from 1 to 100'],
        'max_training_rows': [within(setting('max_training_rows'), 100, 5000000, whole=true), 'a whole number from 100 to 5000000'],
        'target_recall': [within(setting('target_recall'), 0.01, 0.99), 'a share from 0.01 to 0.99, such as 0.8'],
        'threshold_groups': [among(setting('threshold_groups'), ['programme_id', 'study_mode', 'module_id']), 'a list drawn from programme_id, study_mode and module_id'],
        'remedies': [among(setting('remedies'), remedies), '[joint], or [] for no remedy'],
        'remedy_trigger_gap': [within(setting('remedy_trigger_gap'), 0, 1), 'a share from 0 to 1: five points is 0.05'],
        'max_precision_cost': [within(setting('max_precision_cost'), 0, 1), 'a share from 0 to 1: five points is 0.05'],
        'force_refit': [setting('force_refit') is boolean, 'true or false'],
        'accept_input_changes': [
            setting('accept_input_changes') is boolean or early_warning.ews_is_date(setting('accept_input_changes')),
            'true, false, or the as-of date of the build that it is for'
        ],
        'pinned_versions': [among(setting('pinned_versions')), 'a list of model versions'],
        'study_rows': [within(setting('study_rows'), 100, 5000000, whole=true), 'a whole number from 100 to 5000000'],
        'max_recall_gap': [within(setting('max_recall_gap'), 0, 1), 'a share from 0 to 1: five points is 0.05'],
        'min_group_outcomes': [within(setting('min_group_outcomes'), 0, 1000000000, whole=true), 'a whole number, 0 or more'],
        'expected_attributes': [among(setting('expected_attributes')), 'a list of columns of students'],
        'worklist_capacity': [setting('worklist_capacity') is none or within(setting('worklist_capacity'), 1, 1000000000, whole=true), 'a whole number of students, 1 or more'],
        'weekly_share': [within(setting('weekly_share'), 0.001, 1), 'a share from 0.001 to 1: a tenth is 0.1'],
        'min_cell_size': [within(setting('min_cell_size'), 1, 1000, whole=true), 'a whole number from 1 to 1000'],
        'max_drift': [within(setting('max_drift'), 0.01, 100), 'an effect size above 0, such as 0.5'],
    } %}

    {% set problems = [] %}
    {% for name, rule in rules.items() if not rule[0] %}
        {% do problems.append('ews_' ~ name ~ ' is ' ~ ('not set' if setting(name) is none else setting(name)) ~ '. It must be ' ~ rule[1] ~ '.') %}
    {% endfor %}
    {{ return(problems + early_warning.ews_unknown_settings(early_warning.ews_vars_meant_for_us())) }}
{% endmacro %}
