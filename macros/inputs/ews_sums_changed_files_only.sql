{# Whether stg_ews__activity keeps its sums between builds. Spark could not replace a file's sums in one step. #}
{% macro ews_sums_changed_files_only() %}
    {{ return(ews_setting('source') == 'files' and not ews_platform_inputs() and target.type != 'spark') }}
{% endmacro %}


{# Deletes the sums of files that have changed or gone, in the transaction that adds the new ones. #}
{% macro ews_forget_changed_files() %}
    {% if is_incremental() %}
        delete from {{ this }}
        where source_file is null or source_file not in (select source_file from {{ ref('files_ews__unchanged_activity') }})
    {% endif %}
{% endmacro %}
