{# A row of ews_audit_status in words, as an SQL expression. It is never null. #}
{% macro ews_gap_sentence(group="concat(attribute, ' = ', group_value)") -%}
    concat(
        {{ group }}, ': ',
        case
            when at_risk_outcomes = 0 then 'no at-risk outcomes, so recall cannot be measured.'
            when recall_gap is null then 'nobody else has an at-risk outcome to compare with.'
            else concat(
                {{ early_warning.ews_in_points('recall') }}, '% of at-risk students were flagged, against ',
                {{ early_warning.ews_in_points('rest_recall') }}, '% of everyone else, a gap of ',
                {{ early_warning.ews_in_points('recall_gap') }}, ' points (95% interval ',
                {{ early_warning.ews_in_points('gap_low') }}, ' to ', {{ early_warning.ews_in_points('gap_high') }}, ').',
                case when recall_gap > 0 and could_be_chance then ' Chance could explain this gap.' else '' end
            )
        end
    )
{%- endmacro %}


{# A share as text, in percentage points to one decimal place. #}
{% macro ews_in_points(share) -%}
    cast(cast(100 * {{ share }} as decimal(4, 1)) as {{ early_warning.ews_text() }})
{%- endmacro %}
