{# Whether int_ews__point_features keeps finished terms between builds. Spark could not replace one in a step. #}
{% macro ews_reuses_features() %}
    {{ return(target.type != 'spark') }}
{% endmacro %}


{# A name for the code that works features out, and for the one setting that it reads. #}
{% macro ews_feature_code() %}
    {% set parts = [
        ews_features() | map(attribute='name') | join, ews_features() | map(attribute='revision') | join,
        ews_setting('unobserved_engagement'), ews_round('x'), ews_peer_percentile('x'), ews_weighted_mean('x', 'y'),
        ews_percentile_of_each_value('x', 'y'),
    ] %}
    {% for node in (graph.nodes.values() if execute else []) | sort(attribute='unique_id') %}
        {% if node.unique_id.startswith('model.early_warning.int_') and node.fqn[1] == 'features' %}
            {% do parts.append(node.checksum.checksum) %}
        {% endif %}
    {% endfor %}
    {{ return(local_md5(parts | join(' '))) }}
{% endmacro %}


{# The days whose features are here from an earlier build, with the `basis` that each was worked out on. #}
{% macro ews_days_with_features() -%}
    {%- set relation = ews_stored('int_ews__point_features') -%}
    select term_id, term_day, min(basis) as basis
    from ({{ ews_stored_rows('int_ews__point_features') }}) as kept
    where {{ 'true' if ews_reuses_features() and relation and relation.is_table and not flags.FULL_REFRESH else 'false' }}
    group by term_id, term_day
    having count(basis) = count(*)
{%- endmacro %}


{# Deletes the days that are due or no longer wanted, in the transaction that adds the new ones. #}
{% macro ews_forget_due_features() %}
    {% if is_incremental() %}
        delete from {{ this }} as kept
        where not exists (
            select 1 from {{ ref('int_ews__due_days') }} as days
            where days.term_id = kept.term_id and days.term_day = kept.term_day and not days.is_due
        )
    {% endif %}
{% endmacro %}


{# A run that starts among the features would otherwise leave finished terms out, or as older code had them. #}
{% macro ews_stop_on_stale_days(due_days) %}
    {% if ews_is_building() and model.resource_type == 'model' %}
        {% set is_stale = "code <> '" ~ ews_feature_code() ~ "'" if is_incremental() else 'true' %}
        {% if ews_has_rows(due_days, 'not is_due and ' ~ is_stale) %}
            {% do exceptions.raise_compiler_error(
                'The features of finished terms have to be worked out again. Add int_ews__due_days+ to the selection.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
