{#
    The rows of ews_audit_figures, judged: adds could_be_chance and status (pass, fail, watch or
    too_small). `is_recent` is an SQL condition for the rows where a gap must also be beyond chance.
#}
{% macro ews_audit_status(relation, by=[], max_recall_gap=0.05, min_group_outcomes=100, is_recent='false') -%}
{%- set tested_groups = 'count(gap_z) over (' ~ ('partition by ' ~ by | join(', ') if by else '') ~ ')' -%}
with ews_tested as (
    select
        *,
        -- One-sided at 5%, shared among the groups that can be tested (Bonferroni).
        coalesce(
            gap_z <= {{ early_warning.ews_critical_z(early_warning.ews_ratio('0.05', tested_groups)) }},
            true
        ) as could_be_chance
    from {{ relation }}
)

select
    *,
    {#- The margin absorbs rounding, so that a gap of exactly the limit passes. #}
    {%- set is_over_limit = 'recall_gap - ' ~ max_recall_gap ~ ' > 1e-12' %}
    case
        when {{ is_over_limit }} and not could_be_chance then 'fail'
        when recall_gap is null then 'too_small'
        when least(at_risk_outcomes, rest_at_risk_outcomes) < {{ min_group_outcomes }} then 'too_small'
        when {{ is_over_limit }} and ({{ is_recent }}) then 'watch'
        when {{ is_over_limit }} then 'fail'
        else 'pass'
    end as status
from ews_tested
{%- endmacro %}
