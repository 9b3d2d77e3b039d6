{%- set cutoffs = ews_setting('band_cutoffs') ~ ' out of ' ~ ews_setting('max_mark') -%}
{%- set is_current = ews_as_of() ~ ' between ' ~ ews_add_days('starts_on', -28) ~ ' and ends_on' -%}

with spells as (
    select * from {{ ref('int_ews__spells') }}
),

finished as (
    select distinct term_id from {{ ref('int_ews__cohorts') }}
),

enrolled as (
    select
        count(distinct student_id) as students,
        count(distinct term_id) as terms,
        {{ ews_count_if('withdrawn_on is null and ' ~ is_current) }} as active
    from spells
    where replaced_on is null
),

results as (
    select
        {%- for band in ['at_risk', 'middle', 'high'] %}
            cast(round(avg(case when band = '{{ band }}' then 100 else 0 end)) as integer) as {{ band }},
        {%- endfor %}
        count(*) as known
    from {{ ref('int_ews__results') }}
    where superseded_on is null and band is not null
),

models as (
    select 'start' as checkpoint
    union
    select checkpoint from {{ ref('int_ews__example_days') }}
),

tests as (
    select
        case when models.checkpoint = 'start' then 1 else 2 end as place,
        models.checkpoint,
        count(folds.term_id) as terms
    from models
    left join {{ ref('int_ews__folds') }} as folds on models.checkpoint = folds.checkpoint
    group by models.checkpoint
),

records as (
    select 'Coursework' as family, term_id from {{ ref('stg_ews__assessments') }}
    where assessment_id in (select submissions.assessment_id from {{ ref('stg_ews__submissions') }} as submissions)
    union
    select 'Engagement' as family, term_id from {{ ref('stg_ews__activity') }}
),

platform as (
    select
        families.family,
        count(records.term_id) as terms,
        count(finished.term_id) as finished_terms
    from (values ('Coursework'), ('Engagement')) as families (family)
    left join records
        on families.family = records.family and records.term_id in (select spells.term_id from spells)
    left join finished on records.term_id = finished.term_id
    group by families.family
),

sentences as (
    select
        0 as place,
        concat({{ ews_thousands('students') }}, ' students in ', {{ ews_counted('terms', 'term') }}, '.') as line
    from enrolled
    union all
    select
        1 as place,
        concat(
            {{ ews_thousands('known') }}, ' results: ', at_risk, '% at_risk, ', middle, '% middle, ',
            high, '% high, with ews_band_cutoffs at {{ cutoffs }}.'
        ) as line
    from results
    where known > 0
    union all
    select
        100 + place as place,
        concat('The ', checkpoint, ' model ', case
            when terms > 0 then concat('can be tested on ', {{ ews_counted('terms', 'term') }}, '.')
            else concat(
                'cannot be tested, so the gate will block it: it could have scored no finished term',
                {{ ews_literal(" after an earlier term's results were out.") }}
            )
        end) as line
    from tests
    union all
    select
        200 as place,
        concat(platform.family, case
            when platform.terms = 0 then ' is not recorded, so the models do without it.'
            when platform.finished_terms = 0 then ' is recorded for no finished term, so it cannot be learned from yet.'
            else concat(' is recorded for ', platform.terms, ' of ', {{ ews_counted('enrolled.terms', 'term') }}, '.')
        end) as line
    from platform
    cross join enrolled
    union all
    select 201 as place, concat('Your own signals: ', {{ ews_join_text('signal_name', ', ') }}, '.') as line
    from (select distinct signal_name from {{ ref('stg_ews__signals') }}) as signals
    having count(*) > 0
    union all
    select
        202 as place,
        case
            when active > 0
                then concat({{ ews_thousands('active') }}, ' enrolments are current on {{ ews_as_of_date() }}.')
            else concat(
                'No enrolment is current on {{ ews_as_of_date() }}, so there is nobody to predict for.',
                ' Add this term, or set ews_as_of_date to a day within your last one.'
            )
        end as line
    from enrolled
)

select sentences.line
from sentences
inner join enrolled on enrolled.students > 0
order by sentences.place, sentences.line
