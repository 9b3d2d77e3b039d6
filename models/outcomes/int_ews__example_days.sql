with finished_terms as (
    select
        terms.term_id,
        terms.starts_on,
        row_number() over (order by terms.starts_on desc, md5(terms.term_id) asc) as recency
    from {{ ref('stg_ews__terms') }} as terms
    where terms.term_id in (select cohorts.term_id from {{ ref('int_ews__cohorts') }} as cohorts)
),

-- Enough for the oldest fold to have several terms to learn from. Platforms change too fast for more to help.
recent_terms as (
    select * from finished_terms
    where recency <= {{ ews_setting('folds') }} + 6
),

terms_with_news as (
    select term_id from {{ ref('int_ews__logged_enrolments') }}
    where last_active_on is not null

    union

    select assessments.term_id
    from {{ ref('stg_ews__assessments') }} as assessments
    where assessments.assessment_id in (select work.assessment_id from {{ ref('stg_ews__submissions') }} as work)

    union

    select spells.term_id
    from {{ ref('int_ews__spells') }} as spells
    inner join {{ ref('stg_ews__signals') }} as signals on spells.student_id = signals.student_id
    where signals.known_on >= spells.starts_on and signals.known_on < spells.ends_on
)

select
    'start' as checkpoint,
    term_id,
    0 as term_day,
    starts_on as cutoff_date
from finished_terms

union all

select
    'in_term' as checkpoint,
    sample_days.term_id,
    sample_days.term_day,
    sample_days.cutoff_date
from {{ ref('int_ews__sample_days') }} as sample_days
inner join recent_terms on sample_days.term_id = recent_terms.term_id
-- With nothing dated within a term to learn from, there is no in_term model.
where exists (
    select 1 from terms_with_news
    where terms_with_news.term_id in (select recent.term_id from recent_terms as recent)
)
