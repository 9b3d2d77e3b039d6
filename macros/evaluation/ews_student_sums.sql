{#
    What ews_audit_figures needs for each student, from rows with is_flagged, p_at_risk and actual_band.
    Where an enrolment has a row for each of several days, `enrolment` says which rows are one's.
#}
{% macro ews_student_sums(predictions, by, enrolment=none) -%}
    select
        {{ by | join(', ') }},
        student_id,
        count(*) as members,
        {%- if enrolment %}
        count(distinct {{ enrolment }}) as enrolments,
        count(distinct case when actual_band = 'at_risk' then {{ enrolment }} end) as at_risk_enrolments,
        {%- endif %}
        {{ early_warning.ews_count_if("actual_band = 'at_risk'") }} as at_risk,
        {{ early_warning.ews_count_if('is_flagged') }} as flagged,
        {{ early_warning.ews_count_if("is_flagged and actual_band = 'at_risk'") }} as flagged_at_risk,
        sum(p_at_risk) as predicted_risk
    from {{ predictions }}
    group by {{ by | join(', ') }}, student_id
{%- endmacro %}


{# A gap in words. A small group's figures are withheld, because messages reach logs and reports. #}
{% macro ews_gap_message() -%}
    case
        when is_suppressed then concat({{ ews_group_label() }}, ': the gap is withheld, because its figures would give away a very small group.')
        else {{ ews_gap_sentence(ews_group_label()) }}
    end
{%- endmacro %}
