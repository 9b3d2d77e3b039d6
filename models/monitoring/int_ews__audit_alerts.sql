with versions as (
    select * from {{ ref('ews__model_versions') }}
    where is_candidate or is_serving
),

-- These gaps never block, so one is an alert only if it is surely over the limit. The rest are in the report.
gaps as (
    select
        audits.*,
        row_number() over (
            partition by audits.kind, audits.capacity, audits.attribute
            order by audits.gap_z desc, md5(concat(audits.model_version, audits.group_value)) asc
        ) as place,
        count(*) over (partition by audits.kind, audits.capacity) as gaps_of_kind,
        rank() over (partition by audits.kind, audits.capacity order by audits.gap_z desc) as place_in_kind
    from {{ ref('int_ews__judged_audits') }} as audits
    inner join versions on audits.model_version = versions.model_version
    where
        audits.verdict = 'watch' and not audits.is_part and not audits.could_be_chance
        and audits.gap_low > {{ ews_setting('max_recall_gap') }}
        -- Those who fail while engaged are the hardest for any model to see, which is no news.
        and not (audits.kind = 'context' and audits.group_value = 'typical')
),

warnings as (
    select model_version, message from {{ ref('int_ews__quality_checks') }}
    where not is_blocking

    union all

    select
        model_version,
        concat(
            case when capacity < 0 then 'On the weekly short list, ' else '' end, message,
            case
                when kind = 'pair' and gaps_of_kind > 1
                    then ' It is the surest of several pairs in ews__fairness_audit.'
                else ''
            end
        ) as message
    from gaps
    where place = 1 and (kind <> 'pair' or place_in_kind = 1)
),

unjudged as (
    select distinct
        audits.status,
        case
            when audits.status = 'too_small' then {{ ews_attribute_label('audits.attribute') }} else audits.attribute
        end as attribute
    from {{ ref('ews__fairness_audit') }} as audits
    inner join versions
        on
            audits.model_version = versions.model_version
            and (audits.checkpoint = 'in_term') = (versions.checkpoint = 'in_term')
    where audits.scope = 'pooled' and audits.kind = 'attribute' and audits.status in ('too_small', 'not_recorded')
)

select
    'audit' as topic,
    versions.model_version,
    concat('Model ', versions.model_version, ' for ', versions.checkpoint, ': ', warnings.message) as message
from versions
inner join warnings on versions.model_version = warnings.model_version

union all

select
    'audit' as topic,
    cast(null as {{ ews_text() }}) as model_version,
    concat(
        case
            when status = 'too_small' then 'Some groups have too few at-risk outcomes to judge, in: '
            else 'What is not recorded cannot be audited. Add to students, or take out of ews_expected_attributes: '
        end,
        {{ ews_join_text('attribute', ', ') }}, '.'
    ) as message
from unjudged
group by status
