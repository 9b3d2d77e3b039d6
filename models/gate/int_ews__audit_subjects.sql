{%- set expected = ews_setting('expected_attributes') | map('lower') | list -%}
{%- set no_name = 'cast(null as ' ~ ews_text() ~ ')' -%}

with versions as (
    select * from {{ ref('int_ews__audit_rounds') }}
),

recorded as (
    select
        attribute,
        row_number() over (
            order by {{ ews_is_one_of('attribute', expected) }} desc, md5(attribute) asc
        ) as place
    from {{ ref('int_ews__groups') }}
    group by attribute
),

subjects as (
    select
        'attribute' as kind,
        attribute,
        attribute as first_attribute,
        {{ no_name }} as second_attribute
    from recorded

    union all

    -- Pairs grow with the square of the attributes, so only six are paired, the expected ones first.
    select
        'pair' as kind,
        concat(one.attribute, ' & ', other.attribute) as attribute,
        one.attribute as first_attribute,
        other.attribute as second_attribute
    from recorded as one
    inner join recorded as other on md5(one.attribute) < md5(other.attribute)
    where one.place <= 6 and other.place <= 6

    {%- for context in ['study_mode', 'engagement_status'] %}

        union all

        select
            'context' as kind,
            '{{ context }}' as attribute,
            {{ no_name }} as first_attribute,
            {{ no_name }} as second_attribute
        from recorded
        having {{ ews_count_if("attribute = '" ~ context ~ "'") }} = 0
    {%- endfor %}

    union all

    select
        'whole' as kind,
        'everyone' as attribute,
        {{ no_name }} as first_attribute,
        {{ no_name }} as second_attribute
),

lists as (
    {%- for capacity in ews_audited_lists().values() %}
        select {{ capacity }} as capacity
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    versions.model_version,
    versions.checkpoint,
    versions.audit_number,
    lists.capacity,
    subjects.*
from versions
cross join subjects
inner join lists on lists.capacity = 0 or subjects.kind in ('attribute', 'whole')
