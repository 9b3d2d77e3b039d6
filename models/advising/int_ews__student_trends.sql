{%- set moments = {
    'last_time': 'nights.last_night', 'week_ago': 'nights.week_ago', 'at_contact': 'contact_nights.as_of_date',
} -%}

with publications as (
    select * from {{ ref('int_ews__publications') }}
    where term_id in (select predictions.term_id from {{ ref('ews__predictions') }} as predictions)
),

dates as (
    select distinct term_id, as_of_date from publications
),

nights as (
    select
        term_id,
        max(case when as_of_date < {{ ews_as_of() }} then as_of_date end) as last_night,
        max(case when as_of_date <= {{ ews_add_days(ews_as_of(), -7) }} then as_of_date end) as week_ago
    from dates
    group by term_id
),

-- What the adviser had in front of them or, for a contact before the first build, that build.
contact_nights as (
    select
        contacts.student_id,
        dates.term_id,
        coalesce(
            max(case when dates.as_of_date <= contacts.last_contacted_on then dates.as_of_date end),
            min(dates.as_of_date)
        ) as as_of_date
    from {{ ref('int_ews__contact_standing') }} as contacts
    cross join dates
    where contacts.is_recent
    group by contacts.student_id, dates.term_id
)

select
    publications.student_id,
    publications.term_id,
    {%- for moment, night in moments.items() %}
        {%- set is_then = 'publications.as_of_date = ' ~ night %}
        {{ ews_count_if(is_then ~ ' and publications.is_flagged') }} > 0 as was_flagged_{{ moment }},
        {{ ews_count_if(is_then ~ " and publications.engagement_status = 'no_contact'") }} > 0
            as was_no_contact_{{ moment }},
        max(case when {{ is_then }} then publications.p_at_risk end) as risk_{{ moment }},
    {%- endfor %}
    max(case when publications.as_of_date = {{ ews_as_of() }} then publications.p_at_risk end) as risk_today,
    min(case when publications.is_flagged then publications.as_of_date end) as first_flagged_on
from publications
inner join nights on publications.term_id = nights.term_id
left join contact_nights
    on publications.student_id = contact_nights.student_id and publications.term_id = contact_nights.term_id
group by publications.student_id, publications.term_id
