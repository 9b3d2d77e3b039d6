{#
    Adds joined_step to a curve's steps: neighbours share one until together they have `min_cell_size`
    enrolments of either outcome, and what is left at the end joins the last. It is null on a curve
    that is too small as a whole. Spark 4.0 has no recursion, so each pass closes one more step.
#}
{% macro ews_joined_steps(relation, by, most_steps, min_cell_size) -%}
{%- set curve = by | join(', ') -%}
{%- set columns = curve ~ ', step, enrolments, at_risk_outcomes, summed_risk' -%}
{%- set smaller_outcome = 'least(sum(at_risk_outcomes) over so_far, sum(enrolments - at_risk_outcomes) over so_far)' -%}
with ews_pass_1 as (
    select {{ columns }}, 1 as joined_step from {{ relation }}
)
{%- for pass in range(2, most_steps + 1) %},

ews_pass_{{ pass }} as (
    select {{ columns }}, joined_step + case when {{ smaller_outcome }} >= {{ min_cell_size }} then 1 else 0 end as joined_step
    from ews_pass_{{ pass - 1 }}
    window so_far as (partition by {{ curve }}, joined_step order by step rows between unbounded preceding and 1 preceding)
)
{%- endfor %}

select
    {{ columns }},
    case when {{ smaller_outcome }} >= {{ min_cell_size }} then joined_step else nullif(joined_step - 1, 0) end as joined_step
from ews_pass_{{ most_steps }}
window so_far as (partition by {{ curve }}, joined_step)
{%- endmacro %}
