{# 1 for the enrolment most in need within its programme and mode. Equal scores share a rank. #}
{% macro ews_priority_rank(within) -%}
    cast(rank() over (partition by {{ within }}, programme_id, study_mode order by is_flagged desc, p_at_risk desc) as bigint)
{%- endmacro %}

{#
    One row for each `by` and student: their module of greatest concern, and their place on the
    worklist, if they need one. The published lists and the audit of them both come from here.
#}
{% macro ews_ranked_students(predictions, advisers, by=[]) -%}
{%- set keys = (by + ['student_id']) | join(', ') -%}
with ews_modules as (
    select
        *,
        count(*) over (partition by {{ keys }}) as modules,
        {{ ews_count_if('is_flagged') }} over (partition by {{ keys }}) as flagged_modules,
        {{ ews_count_if("engagement_status = 'no_contact'") }} over (partition by {{ keys }}) > 0 as is_no_contact,
        row_number() over (
            partition by {{ keys }}
            order by is_flagged desc, not is_flagged and engagement_status = 'no_contact' desc, p_at_risk desc, md5(concat(module_id, term_id))
        ) as concern
    from {{ predictions }}
),

ews_students as (
    select
        ews_modules.*,
        coalesce(this_term.adviser_id, any_term.adviser_id) as adviser_id,
        ews_modules.flagged_modules > 0 or ews_modules.is_no_contact as is_listed
    from ews_modules
    left join {{ advisers }} as this_term
        on ews_modules.student_id = this_term.student_id and ews_modules.term_id = this_term.term_id
    left join {{ advisers }} as any_term on ews_modules.student_id = any_term.student_id and any_term.term_id is null
    where ews_modules.concern = 1
)

select
    *,
    case when is_listed then row_number() over (
        partition by {{ (by + ['programme_id', 'study_mode']) | join(', ') }} order by is_listed desc, {{ ews_urgency() }}
    ) end as worklist_rank,
    -- Rounded up, so that the smallest caseload has a list too.
    ceil({{ ews_setting('weekly_share') }} * count(*) over ({{ ews_caseload(by) }}) - 1e-9) as weekly_places
from ews_students
{%- endmacro %}

{# A list of fixed length has to break ties, so a hash draws lots. #}
{% macro ews_urgency() -%}
    is_no_contact desc, p_at_risk desc, md5(student_id) asc
{%- endmacro %}

{# An adviser's students. Those who have none make one caseload for each programme and mode. #}
{% macro ews_caseload(by=[]) -%}
    partition by {{ (by + ['adviser_id']) | join(', ') }},
    case when adviser_id is null then programme_id end, case when adviser_id is null then study_mode end
{%- endmacro %}

{# Whether a row of ews_ranked_students is on the worklist, once that is cut to its capacity. #}
{% macro ews_is_on_worklist() -%}
    {%- set capacity = ews_setting('worklist_capacity') -%}
    {{ 'coalesce(worklist_rank <= ' ~ capacity ~ ', false)' if capacity else 'is_listed' }}
{%- endmacro %}

{# Whether such a row has one of its caseload's places this week, among those that are `due`. #}
{% macro ews_is_this_week(due, by=[]) -%}
    ({{ due }} and row_number() over ({{ ews_caseload(by) }} order by {{ due }} desc, {{ ews_urgency() }}) <= weekly_places)
{%- endmacro %}

{#
    The audits know a list by a number, its `capacity`: 0 for the flags themselves, the length of a
    cut worklist, or for this week's list, minus the students that it takes from every 10,000.
#}
{% macro ews_audited_lists() %}
    {% set lists = {'flags': 0, 'this_week': -(ews_setting('weekly_share') * 10000) | round | int} %}
    {% do lists.update({'worklist': ews_setting('worklist_capacity')} if ews_setting('worklist_capacity') else {}) %}
    {{ return(lists) }}
{% endmacro %}
