{%- set enough = ews_setting('min_group_outcomes') -%}

with folds as (
    select * from {{ ref('int_ews__folds') }}
),

enrolments as (
    select distinct enrolment_key, student_id from {{ ref('int_ews__spells') }}
),

outcomes as (
    select enrolments.student_id
    from {{ ref('int_ews__results') }} as results
    inner join enrolments on results.enrolment_key = enrolments.enrolment_key
    where
        results.band = 'at_risk' and results.superseded_on is null
        and results.term_id in (select folds.term_id from folds)
),

sizes as (
    select
        attributes.attribute,
        attributes.group_value,
        least(
            count(outcomes.student_id),
            sum(count(outcomes.student_id)) over (partition by attributes.attribute) - count(outcomes.student_id)
        ) < {{ enough }} as is_small
    from {{ ref('stg_ews__student_attributes') }} as attributes
    left join outcomes on attributes.student_id = outcomes.student_id
    where not attributes.is_refused
    group by attributes.attribute, attributes.group_value
),

placed as (
    select *, row_number() over (partition by attribute, is_small order by group_value) as place from sizes
),

recorded as (
    select
        attribute,
        count(*) as all_groups,
        {{ ews_count_if('is_small') }} as small_groups,
        {{ ews_join_text('case when is_small and place <= 5 then group_value end', ', ') }} as first_small_groups
    from placed
    group by attribute
    having {{ ews_count_if("group_value <> 'unknown'") }} > 0
),

absent as (
    select
        concat_ws(
            ', ',
            {%- for name in ews_setting('expected_attributes') %}
                case
                    when
                        {{ ews_literal(name | lower) }} not in (select attribute from recorded)
                        then {{ ews_literal(name) }}
                end,
            {%- endfor %}
            cast(null as {{ ews_text() }})
        ) as names
),

sentences as (
    select
        attribute,
        concat(attribute, ': ', all_groups - small_groups, ' of ', all_groups, ' groups.', case
            when small_groups = 0 then ''
            else concat(
                ' Too few at-risk outcomes (under {{ enough }} in the group, or outside it) to judge: ',
                first_small_groups, case when small_groups > 5 then ', and more.' else '.' end
            )
        end) as line
    from recorded
    union all
    select null as attribute, concat('Not recorded in students, so cannot be audited: ', names, '.') as line
    from absent
    where names <> ''
)

select line from sentences
order by attribute nulls last
