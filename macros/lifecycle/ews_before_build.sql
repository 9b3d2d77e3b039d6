{# Refuses bad settings and the wrong schema before anything is written. Other models never see it. #}
{% macro ews_before_build() %}
    {% if early_warning.ews_is_retrying() %}
        {% do early_warning.ews_restore_backups() %}
    {% elif early_warning.ews_is_building() and early_warning.ews_selects_our_models() %}
        {% do early_warning.ews_restore_backups() %}
        {% do early_warning.ews_refuse(early_warning.ews_build_problems() or early_warning.ews_other_build_problems()) %}
    {% endif %}
{% endmacro %}


{% macro ews_build_problems() %}
    {{ return(
        early_warning.ews_engine_problems() or early_warning.ews_setting_problems()
        or early_warning.ews_host_config_problems() or early_warning.ews_schema_problems()
    ) }}
{% endmacro %}


{#
    Two builds at once would mix their tables. DuckDB locks its file by itself. Only a build from the
    first model on takes the lock, so that a scheduler can run the others side by side.
#}
{% macro ews_other_build_problems() %}
    {% set first = graph.nodes['model.early_warning.int_ews__settings'] %}
    {% if target.type == 'postgres' and first.unique_id in selected_resources and not adapter.ews_lock(first.schema) %}
        {{ return(['Another build is running in the schema ' ~ target.schema ~ '. Wait for it to finish.']) }}
    {% endif %}
    {{ return([]) }}
{% endmacro %}


{% macro ews_refuse(problems) %}
    {% if problems %}
        {% do exceptions.raise_compiler_error('Nothing was built.\n- ' ~ problems | join('\n- ')) %}
    {% endif %}
{% endmacro %}


{% macro ews_selects_our_models() %}
    {% for name in selected_resources if name.startswith('model.early_warning.') %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# A forgotten --vars must not put the demo, or an earlier date, over real predictions. #}
{% macro ews_schema_problems() %}
    {% set builds = early_warning.ews_stored('stored_ews__builds') %}
    {# A build that was dated in the future was a slip, and must not shut out every real date. #}
    {% set real_date = "case when as_of_date <= cast('" ~ early_warning.ews_latest_date() ~ "' as date) then as_of_date end" %}
    {% set rows = run_query(
        'select source_name, max(' ~ real_date ~ '), max(format_version) from ' ~ builds ~ ' group by source_name'
    ).rows if builds else [] %}
    {% set source = early_warning.ews_setting('source') %}
    {% set as_of_date = early_warning.ews_as_of_date() %}
    {% set elsewhere = 'set EWS_DATABASE to another file on DuckDB, or use a target with another schema.' %}

    {% for stored_source, stored_date, stored_format in rows %}
        {% if stored_format > early_warning.ews_format_version() %}
            {{ return(['This schema was written in format ' ~ stored_format ~ ' by a newer release. Upgrade early-warning.']) }}
        {% elif early_warning.ews_is_dry_run() %}
            {{ return(['--empty would empty the tables that this schema has published. Build elsewhere: ' ~ elsewhere]) }}
        {% elif stored_source != source %}
            {{ return([
                'This schema holds predictions from ews_source ' ~ stored_source ~ ', and this build asks for ' ~ source
                ~ '. Pass the usual --vars, or build elsewhere: ' ~ elsewhere
            ]) }}
        {% elif stored_date and (stored_date | string)[:10] > as_of_date %}
            {{ return([
                'This schema is already built as of ' ~ stored_date ~ ', and ews_as_of_date is the earlier ' ~ as_of_date
                ~ '. To replay the past, build elsewhere: ' ~ elsewhere
            ]) }}
        {% endif %}
    {% endfor %}
    {# A run that defers builds only some of the history in its own schema. #}
    {{ return(early_warning.ews_cloned_history_problems() or ([] if invocation_args_dict.get('defer') else early_warning.ews_lost_history_problems())) }}
{% endmacro %}
