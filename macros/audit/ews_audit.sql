{#
    The whole audit of any relation: one row per attribute and group, with its figures, status and a
    message. A column that identifies people is one row with the status `refused`, and a column with
    unreadable values adds one with the status `invalid`. A row with the status `unjudged` says why
    no gap could have shown. docs/audit.md lists the arguments.
#}
{% macro ews_audit(
    relation, outcome, groups, flag=none, score=none, threshold=none, student=none,
    max_recall_gap=0.05, min_group_outcomes=100, positive=none, flag_positive=none, min_cell_size=10
) -%}
{%- set groups = [groups] if groups is string else groups | unique(case_sensitive=true) | list -%}
{%- set figures = [
    'members', 'at_risk_outcomes', 'flagged', 'flagged_at_risk', 'rest_at_risk_outcomes', 'rest_flagged_at_risk',
] -%}
{%- for rate in ['outcome_rate', 'flag_rate', 'recall', 'rest_recall', 'at_risk_precision', 'false_positive_rate', 'calibration_gap'] -%}
    {%- do figures.extend([rate, rate ~ '_low', rate ~ '_high']) -%}
{%- endfor -%}
{%- do figures.extend(['recall_gap', 'gap_low', 'gap_high', 'gap_z', 'could_be_chance']) -%}
with ews_rows as (
    {{ early_warning.ews_audit_rows(relation, outcome, groups, flag, score, threshold, student, positive, flag_positive) }}
),

ews_groups as (
    {{ early_warning.ews_group_values(
        'ews_rows', 'ews_student', groups, carry=['ews_outcome', 'ews_flag', 'ews_score'], min_cell_size=min_cell_size
    ) }}
),

ews_clusters as (
    {%- set total = '' if student is none else 'sum' %}
    select
        attribute,
        group_value,
        {{ total }}(1) as members,
        {{ total }}(ews_outcome) as at_risk,
        {{ total }}(ews_flag) as flagged,
        {{ total }}(ews_outcome * ews_flag) as flagged_at_risk,
        -- Calibration means something only if the scores are probabilities.
        {{ total }}(case when are_probabilities then ews_score end) as predicted_risk
    from ews_groups
    cross join (select min(ews_score) >= 0 and max(ews_score) <= 1 as are_probabilities from ews_rows) as ews_range
    where not is_refused and ews_outcome is not null and ews_flag is not null
    {{ 'group by attribute, group_value, member_id' if student is not none }}
),

ews_figures as (
    {{ early_warning.ews_audit_figures('ews_clusters') }}
),

ews_judged as (
    {{ early_warning.ews_audit_status('ews_figures', max_recall_gap=max_recall_gap, min_group_outcomes=min_group_outcomes) }}
),

ews_problems as (
    {{ early_warning.ews_audit_problems('ews_rows', outcome, flag, score, threshold, student, positive, flag_positive) }}
),

ews_doubts as (
    {{ early_warning.ews_audit_doubts('ews_rows', 'ews_judged', flag or score, max_recall_gap, min_group_outcomes) }}
),

ews_unaudited as (
    select attribute, 'invalid' as status, message from ews_problems
    union all
    select attribute, 'unjudged' as status, message from ews_doubts
    where not exists (select 1 from ews_problems)
    union all
    select
        attribute,
        'refused' as status,
        concat(attribute, ' looks like a name, an id or free text, so it is not audited. Leave it out, or put its values into a few groups.') as message
    from ews_groups
    where is_refused
    group by attribute
)

select attribute, group_value, {{ figures | join(', ') }}, status, {{ early_warning.ews_gap_sentence() }} as message
from ews_judged
union all
select attribute, null, {% for figure in figures %}null, {% endfor %}status, message
from ews_unaudited
{%- endmacro %}
