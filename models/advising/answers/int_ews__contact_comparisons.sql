with first_contacts as (
    select
        contacts.student_id,
        terms.term_id,
        min(contacts.contacted_on) as contacted_on
    from {{ ref('stg_ews__contacts') }} as contacts
    inner join {{ ref('stg_ews__terms') }} as terms on contacts.contacted_on between terms.starts_on and terms.ends_on
    -- Every attempt counts. Students who reply would have done better than those who do not, contacted or no.
    where contacts.is_known and terms.term_id in (select folds.term_id from {{ ref('int_ews__folds') }} as folds)
    group by contacts.student_id, terms.term_id
),

{% set columns = 'student_id, module_id, term_id, as_of_date, programme_id, engagement_status, p_at_risk' -%}

scores as (
    select {{ columns }}, true as is_published from {{ ref('int_ews__publications') }}
    where term_id in (select first_contacts.term_id from first_contacts)

    union all

    select distinct {{ columns }}, false as is_published from {{ ref('ews__backtest_predictions') }}
    where
        term_id in (select first_contacts.term_id from first_contacts)
        and model_version in (select serving.model_version from {{ ref('int_ews__serving_models') }} as serving)
),

scored as (
    select distinct term_id, as_of_date, is_published from scores
),

-- The scores that advisers had that week or, from before there were any, the backtest's.
days as (
    select
        scored.*,
        dates.contacted_on,
        row_number() over (
            partition by dates.term_id, dates.contacted_on order by scored.is_published desc, scored.as_of_date desc
        ) as preference
    from (select distinct term_id, contacted_on from first_contacts) as dates
    inner join scored
        on
            dates.term_id = scored.term_id
            and dates.contacted_on between scored.as_of_date and {{ ews_add_days('scored.as_of_date', 7) }}
),

outcomes as (
    select
        spells.student_id,
        results.module_id,
        results.term_id,
        results.known_on,
        case when results.band = 'at_risk' then 1 else 0 end as at_risk
    from {{ ref('int_ews__results') }} as results
    inner join {{ ref('int_ews__spells') }} as spells
        on results.enrolment_key = spells.enrolment_key and spells.replaced_on is null
    inner join {{ ref('int_ews__cohorts') }} as cohorts
        on results.module_id = cohorts.module_id and results.term_id = cohorts.term_id
    where results.superseded_on is null and results.band is not null
)

select
    scores.student_id,
    scores.term_id,
    days.contacted_on,
    min(scores.programme_id) as programme_id,
    floor(10 * max(scores.p_at_risk)) as risk_band,
    {{ ews_count_if("scores.engagement_status = 'no_contact'") }} > 0 as is_no_contact,
    max(case when first_contacts.contacted_on = days.contacted_on then 1 else 0 end) as contacted,
    {{ ews_ratio('sum(outcomes.at_risk)', 'count(*)') }} as at_risk_share,
    avg(outcomes.at_risk - scores.p_at_risk) as surprise
from days
inner join scores
    on days.term_id = scores.term_id and days.as_of_date = scores.as_of_date and days.is_published = scores.is_published
-- Those who had left by that day could not have been contacted on it.
inner join outcomes
    on
        scores.student_id = outcomes.student_id and scores.module_id = outcomes.module_id
        and scores.term_id = outcomes.term_id and days.contacted_on <= outcomes.known_on
left join first_contacts on scores.student_id = first_contacts.student_id and scores.term_id = first_contacts.term_id
-- Those contacted later stay in. Leaving them out would leave only the students who recovered.
where days.preference = 1 and coalesce(first_contacts.contacted_on >= days.contacted_on, true)
group by scores.student_id, scores.term_id, days.contacted_on
