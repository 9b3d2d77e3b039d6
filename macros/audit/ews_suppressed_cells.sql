{#
    Adds is_suppressed: true for a group whose `size` is under `min_cell_size`, and for the next
    smallest groups of its attribute until at least two are hidden and together they reach that size.
    Subtracting from a total, or reading a visible group's rest_recall, then yields only their sum.
    Callers keep the row and its status, and null its figures.
#}
{% macro ews_suppressed_cells(relation, by=[], min_cell_size=10, size='at_risk_outcomes') -%}
{%- set attribute = 'partition by ' ~ (by | list + ['attribute']) | join(', ') -%}
{%- set smaller = attribute ~ ' order by ' ~ size ~ ', md5(group_value) rows between unbounded preceding and 1 preceding' -%}
select
    *,
    coalesce(
        {{ size }} < {{ min_cell_size }}
        or (
            min({{ size }}) over ({{ attribute }}) < {{ min_cell_size }}
            and (count({{ size }}) over ({{ smaller }}) < 2 or sum({{ size }}) over ({{ smaller }}) < {{ min_cell_size }})
        ),
        false
    ) as is_suppressed
from {{ relation }}
{%- endmacro %}
