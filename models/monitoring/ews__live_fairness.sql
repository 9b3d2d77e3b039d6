{%- set by = ['term_id', 'checkpoint'] -%}

with live_outcomes as (
    select * from {{ ref('int_ews__live_outcomes') }}
),

student_groups as (
    select * from {{ ref('int_ews__groups') }}
),

members as (
    select
        students.*,
        student_groups.attribute,
        student_groups.group_value
    from ({{ ews_student_sums('live_outcomes', by, enrolment='enrolment_key') }}) as students
    inner join student_groups on students.student_id = student_groups.student_id
),

figures as (
    {{ ews_audit_figures('members', by=by, over_days=true) }}
),

-- One term is little evidence, so as in the gate's recent scope, a gap must be beyond chance to fail.
judged as (
    {{ ews_audit_status(
        'figures', by=['term_id'], is_recent='true',
        max_recall_gap=ews_setting('max_recall_gap'), min_group_outcomes=ews_setting('min_group_outcomes')
    ) }}
),

cells as (
    {{ ews_suppressed_cells('judged', by=by, min_cell_size=ews_setting('min_cell_size')) }}
)

select
    term_id,
    checkpoint,
    attribute,
    group_value,
    at_risk_outcomes,
    outcome_rate,
    flag_rate,
    recall,
    recall_gap,
    gap_low,
    gap_high,
    could_be_chance,
    status,
    {{ ews_gap_message() }} as message,
    is_suppressed
from cells
