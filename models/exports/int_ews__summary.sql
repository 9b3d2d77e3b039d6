with predictions as (
    select * from {{ ref('ews__prediction_summary') }}
),

model_versions as (
    select * from {{ ref('ews__model_versions') }}
),

exports as (
    select distinct folder from {{ ref('int_ews__exports') }}
)

select
    1 as place,
    {{ ews_sentence([
        'checkpoint', "': version '", 'model_version', "' is in use ('", 'decision', "case when is_pinned then ', pinned' else '' end",
        "'). Its newest results are '", 'age_days', "' days old.'"
    ]) }} as line
from model_versions
where is_serving

union all

select
    2 as place,
    concat(checkpoint, ': version ', model_version, ' is BLOCKED and publishes nothing. ews__gate_findings says why.')
        as line
from model_versions
where is_candidate and decision = 'blocked'

union all

select
    3 as place,
    {{ ews_join_text('message') }} as line
from {{ ref('ews__blocked_models') }}
group by blocked_version

union all

select
    4 as place,
    {{ ews_sentence([
        "'Published '", 'enrolments', "' predictions, '", 'flagged', "' of them flagged, as of '", ews_as_of(),
        ews_literal(', in ' ~ ref('ews__predictions').render() | replace('"', '') | replace('`', '')
            ~ (' (' ~ target.path ~ ').' if 'path' in target else '.')),
        ews_literal(' The data is simulated.' if ews_setting('source') == 'demo' else ''),
    ]) }} as line
from predictions

union all

select
    5 as place,
    {{ ews_sentence([
        "'The worklist has '", 'worklist_students', "' of '", 'students', "' students, and '", 'this_week_students',
        "' are for this week. In past terms, " ~ ('the cut list' if ews_setting('worklist_capacity') else 'the flags') ~ " held '",
        ews_in_points('worklist_recall'), "'% of those at risk, and the weekly lists '", ews_in_points('this_week_recall'), "'%.'"
    ]) }} as line
from predictions
where worklist_recall is not null

union all

select
    6 as place,
    concat('Parquet copies are in ', folder, '.') as line
from exports
