{#
    Whether an audit of an attribute could see much less than an earlier one: it knows the group of
    five points fewer of the enrolments, or those outside the largest group have halved.
#}
{% macro ews_is_less_evidence(prefix, earlier_known_share, earlier_minority_share) -%}
    (
        coalesce({{ prefix }}known_share, 0) < {{ earlier_known_share }} - 0.05
        or coalesce({{ prefix }}minority_share, 0) < {{ earlier_minority_share }} / 2
    )
{%- endmacro %}
