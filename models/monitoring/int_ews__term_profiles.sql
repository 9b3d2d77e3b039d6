{%- set no_spread = 'cast(null as ' ~ ews_double() ~ ')' -%}
{%- set erratic = ews_features() | selectattr('is_erratic') | map(attribute='name') -%}

with feature_profiles as (
    select * from {{ ref('int_ews__feature_profiles') }}
),

features as (
    select * from {{ ref('int_ews__compared_features') }}
),

student_groups as (
    select * from {{ ref('int_ews__groups') }}
),

scoring_days as (
    select * from {{ ref('int_ews__scoring_days') }}
),

predictions as (
    select * from {{ ref('ews__predictions') }}
),

-- A day can be both a checkpoint and a sample day. The scores of `start` stand for any day.
backtest as (
    select distinct
        backtest.term_id, days.reference_day as term_day, backtest.student_id, backtest.module_id,
        backtest.programme_id, backtest.p_at_risk
    from {{ ref('ews__backtest_predictions') }} as backtest
    inner join {{ ref('int_ews__drift_days') }} as days
        on backtest.term_id = days.reference_term_id and coalesce(backtest.term_day, 0) in (0, days.reference_day)
    where backtest.model_version in (
        select predictions.model_version from predictions
        where not predictions.is_provisional
    )
),

-- Today's scores, and the same version's walk-forward scores for earlier terms.
scores as (
    select predictions.term_id, scoring_days.term_day, predictions.programme_id, predictions.p_at_risk
    from predictions
    inner join scoring_days on predictions.term_id = scoring_days.term_id
    where scoring_days.is_today and not scoring_days.is_provisional

    union all

    select term_id, term_day, programme_id, p_at_risk from backtest
),

coverage as (
    select
        term_id,
        term_day,
        module_id,
        student_key,
        case when is_logged then 1 else 0 end as is_logged
    from features
    where term_day > 0 and exists (
        select 1 from features as logged
        where logged.is_logged
    )
)

-- A row with no spread is a share.
select
    term_id, term_day, 'feature' as measure, feature as subject, observed as enrolments, mean, spread
from feature_profiles
where
    observed > 0
    {%- for name in erratic %}
        and feature <> '{{ name }}'
    {%- endfor %}

union all

select
    term_id, term_day, 'missing_share' as measure, feature as subject, enrolments,
    1 - {{ ews_ratio('observed', 'enrolments') }} as mean, {{ no_spread }} as spread
from feature_profiles

{%- for column in ['programme_id', 'study_mode'] %}

    union all

    select
        term_id, term_day, 'missing_share' as measure, '{{ column }}' as subject, count(*) as enrolments,
        {{ ews_ratio(ews_count_if(column ~ " = 'unknown'"), 'count(*)') }} as mean, {{ no_spread }} as spread
    from features
    group by term_id, term_day
{%- endfor %}

union all

select
    term_id, term_day, 'score' as measure, 'p_at_risk' as subject, count(*) as enrolments,
    avg(p_at_risk) as mean, stddev_pop(p_at_risk) as spread
from scores
group by term_id, term_day

union all

select
    term_id, term_day, 'expected_at_risk' as measure, programme_id as subject, count(*) as enrolments,
    avg(p_at_risk) as mean, {{ no_spread }} as spread
from scores
group by term_id, term_day, programme_id

union all

select
    term_id, term_day, 'module_log_coverage' as measure, module_id as subject, count(*) as enrolments,
    {{ ews_ratio('sum(is_logged)', 'count(*)') }} as mean, {{ no_spread }} as spread
from coverage
group by term_id, term_day, module_id

union all

select
    coverage.term_id, coverage.term_day, 'group_log_coverage' as measure,
    concat(student_groups.attribute, ' = ', student_groups.group_value) as subject, count(*) as enrolments,
    {{ ews_ratio('sum(coverage.is_logged)', 'count(*)') }} as mean, {{ no_spread }} as spread
from coverage
inner join student_groups on coverage.student_key = student_groups.student_key
group by coverage.term_id, coverage.term_day, student_groups.attribute, student_groups.group_value
having count(distinct coverage.student_key) >= {{ ews_setting('min_cell_size') }}
