{#
    For each `by`: the balanced accuracy of `band` minus that of `other` on the same rows, with a
    standard error summed by student. The relation also has student_id and actual_band.
#}
{% macro ews_balanced_accuracy_difference(relation, by, band, other) -%}
{%- set keys = by | join(', ') -%}
{%- set own_band = 'over (partition by ' ~ keys ~ ', actual_band)' -%}
with ews_gains as (
    select
        *,
        cast(
            case when {{ band }} = actual_band then 1 else 0 end - case when {{ other }} = actual_band then 1 else 0 end
            as {{ early_warning.ews_double() }}
        ) as gain
    from {{ relation }}
),

ews_shares as (
    select
        {{ keys }},
        student_id,
        gain / count(*) {{ own_band }} as gain_share,
        (gain - avg(gain) {{ own_band }}) / count(*) {{ own_band }} as influence,
        dense_rank() over (partition by {{ keys }} order by actual_band) as band_number
    from ews_gains
),

ews_students as (
    select
        {{ keys }},
        sum(gain_share) as gain,
        sum(influence) as influence,
        max(band_number) as bands
    from ews_shares
    group by {{ keys }}, student_id
)

select
    {{ keys }},
    sum(gain) / max(bands) as balanced_accuracy_difference,
    sqrt(sum(influence * influence)) / max(bands) as standard_error
from ews_students
group by {{ keys }}
{%- endmacro %}
