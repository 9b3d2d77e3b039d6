{# 1 for the enrolment most in need within its programme and mode. Equal scores share a rank. #}
{% macro ews_priority_rank(within) -%}
    cast(rank() over (partition by {{ within }}, programme_id, study_mode order by is_flagged desc, p_at_risk desc) as bigint)
{%- endmacro %}

{#
    The students who need an adviser, one row for each `by` and student, ranked within programme and
    mode. The published worklist and the audit of a cut list both come from here.
#}
{% macro ews_ranked_students(predictions, by=[]) -%}
{%- set keys = (by + ['student_id']) | join(', ') -%}
with ews_modules as (
    select
        *,
        count(*) over (partition by {{ keys }}) as modules,
        {{ ews_count_if('is_flagged') }} over (partition by {{ keys }}) as flagged_modules,
        {{ ews_count_if("engagement_status = 'no_contact'") }} over (partition by {{ keys }}) > 0 as is_no_contact,
        row_number() over (
            partition by {{ keys }} order by is_flagged desc, p_at_risk desc, md5(concat(module_id, term_id))
        ) as concern
    from {{ predictions }}
)

select
    *,
    -- A list of fixed length has to break ties, so a hash draws lots.
    row_number() over (
        partition by {{ (by + ['programme_id', 'study_mode']) | join(', ') }}
        order by is_no_contact desc, p_at_risk desc, md5(student_id)
    ) as worklist_rank
from ews_modules
where concern = 1 and (flagged_modules > 0 or is_no_contact)
{%- endmacro %}
