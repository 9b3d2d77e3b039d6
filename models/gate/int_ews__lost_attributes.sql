with versions as (
    select * from {{ ref('stored_ews__versions') }}
),

nominations as (
    select
        model_version,
        min(nomination_number) as nomination_number
    from {{ ref('stored_ews__nominations') }}
    group by model_version
),

evidence as (
    select
        model_version,
        attribute,
        max(known_share) as known_share,
        max(minority_share) as minority_share
    from {{ ref('int_ews__audit_evidence') }}
    where kind = 'attribute' and capacity = 0
    group by model_version, attribute
),

-- The last approved version, and every one that has been proposed since. Blocked ones count, or
-- dropping the column that failed would clear a model.
predecessors as (
    select
        versions.model_version,
        earlier.model_version as earlier_version,
        earlier_place.nomination_number
    from versions
    inner join nominations as own_place on versions.model_version = own_place.model_version
    left join nominations as approved_place on versions.replaces_version = approved_place.model_version
    -- A checkpoint's own model, from format 1, comes before the in_term model.
    inner join versions as earlier on (versions.checkpoint = 'start') = (earlier.checkpoint = 'start')
    inner join nominations as earlier_place on earlier.model_version = earlier_place.model_version
    where
        earlier_place.nomination_number < own_place.nomination_number
        and earlier_place.nomination_number >= coalesce(approved_place.nomination_number, 0)
),

losses as (
    select
        predecessors.model_version,
        predecessors.earlier_version,
        earlier.attribute,
        earlier.known_share as earlier_share,
        coalesce(own.known_share, 0) as known_share,
        row_number() over (
            partition by predecessors.model_version, earlier.attribute order by predecessors.nomination_number
        ) as place
    from predecessors
    inner join evidence as earlier on predecessors.earlier_version = earlier.model_version
    left join evidence as own on predecessors.model_version = own.model_version and earlier.attribute = own.attribute
    where own.attribute is null or {{ ews_is_less_evidence('own.', 'earlier.known_share', 'earlier.minority_share') }}
)

select
    model_version,
    concat('lost_', attribute) as check_name,
    concat(
        'version ', earlier_version, ' was audited on ', attribute, case
            when known_share = 0 then ', which students no longer has'
            when known_share < earlier_share - 0.05
                then concat(
                    ' for ', {{ ews_in_points('earlier_share') }}, '% of enrolments, and this one for ',
                    {{ ews_in_points('known_share') }}, '%'
                )
            else ', whose smaller groups have since halved'
        end,
        '. Restore the column in full.'
    ) as message
from losses
where place = 1
