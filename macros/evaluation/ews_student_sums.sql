{#
    What ews_audit_figures needs for each student, from rows with is_flagged, p_at_risk and actual_band.
    An enrolment can have a row for each of several days, so `enrolment` says which rows are one's.
#}
{% macro ews_student_sums(predictions, by, enrolment) -%}
    {%- set keys = (by + ['student_id']) | join(', ') %}
    select
        {{ keys }},
        count(*) as enrolments,
        {{ early_warning.ews_count_if('at_risk > 0') }} as at_risk_enrolments,
        {%- for name in ['members', 'at_risk', 'flagged', 'flagged_at_risk'] %}
        cast(sum({{ name }}) as bigint) as {{ name }},
        {%- endfor %}
        sum(predicted_risk) as predicted_risk
    from (
        select
            {{ keys }},
            count(*) as members,
            {{ early_warning.ews_count_if("actual_band = 'at_risk'") }} as at_risk,
            {{ early_warning.ews_count_if('is_flagged') }} as flagged,
            {{ early_warning.ews_count_if("is_flagged and actual_band = 'at_risk'") }} as flagged_at_risk,
            sum(p_at_risk) as predicted_risk
        from {{ predictions }}
        group by {{ keys }}, {{ enrolment }}
    ) as ews_enrolments
    group by {{ keys }}
{%- endmacro %}


{# A gap in words. A small group's figures are withheld, because messages reach logs and reports. #}
{% macro ews_gap_message() -%}
    case
        when is_suppressed then concat({{ ews_group_label() }}, ': the gap is withheld, because its figures would give away a very small group.')
        else {{ ews_gap_sentence(ews_group_label()) }}
    end
{%- endmacro %}
