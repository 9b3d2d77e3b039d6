{%- set alike = 'over (partition by term_id, contacted_on, programme_id, risk_band, is_no_contact)' -%}
{%- set fewest = [30, ews_setting('min_cell_size')] | max -%}

-- A regression of how results differed from their scores on being contacted, within each set of like students.
with centred as (
    select
        student_id,
        contacted,
        at_risk_share,
        contacted - {{ ews_ratio('sum(contacted) ' ~ alike, 'count(*) ' ~ alike) }} as treatment,
        surprise - avg(surprise) {{ alike }} as response,
        -- Centring a small set hides some of its noise.
        sqrt({{ ews_ratio('count(*) ' ~ alike, 'count(*) ' ~ alike ~ ' - 1') }}) as correction
    from {{ ref('int_ews__contact_comparisons') }}
),

-- One student can be compared on many days, so the interval counts students.
students as (
    select
        sum(contacted) as contacts,
        sum(contacted * treatment * at_risk_share) as outcomes,
        sum(treatment * treatment) as weight,
        sum(treatment * response) as product,
        sum(correction * treatment * treatment) as corrected_weight,
        sum(correction * treatment * response) as corrected_product,
        {{ ews_ratio('sum(sum(treatment * response)) over ()', 'sum(sum(treatment * treatment)) over ()') }} as slope
    from centred
    where treatment <> 0
    group by student_id
),

figures as (
    select
        cast(coalesce(sum(contacts), 0) as bigint) as compared_contacts,
        coalesce(sum(contacts), 0) < {{ fewest }} or {{ ews_count_if('contacts = 0') }} < {{ fewest }} as is_suppressed,
        {{ ews_ratio('sum(outcomes)', 'sum(weight)') }} as contacted_rate,
        {{ ews_ratio('sum(product)', 'sum(weight)') }} as difference,
        1.96 * {{ ews_ratio('sqrt(sum(power(corrected_product - slope * corrected_weight, 2)))', 'sum(weight)') }}
            as margin
    from students
),

judged as (
    select
        {{ ews_unless_suppressed({
            'compared_contacts': 'compared_contacts', 'contacted_at_risk_rate': 'contacted_rate',
            'others_at_risk_rate': 'least(greatest(contacted_rate - difference, 0), 1)', 'difference': 'difference',
            'difference_low': 'difference - margin', 'difference_high': 'difference + margin',
        }) }}
        case
            when is_suppressed then 'too_few'
            when difference + margin < 0 then 'did_better'
            when difference - margin > 0 then 'did_worse'
            else 'no_clear_difference'
        end as finding
    from figures
    where exists (
        select 1 from {{ ref('stg_ews__contacts') }} as contacts
        where contacts.is_known
    )
)

select
    *,
    case finding
        when 'too_few'
            then
                'It is too early to say. That takes a finished term with {{ fewest }} contacted students,'
                || ' and as many at like risk who had not been contacted.'
        when 'did_better'
            then
                'Contacted students did better than others at like risk. That is what help would look like,'
                || ' and is not proof of it: advisers chose whom to contact.'
        when 'did_worse'
            then
                'Contacted students did worse than others at like risk. That does not show that contact harms:'
                || ' advisers may have known of troubles that the records do not hold.'
        else
            'Contacted students did neither clearly better nor clearly worse than others at like risk.'
            || ' An effect anywhere in the interval is still possible.'
    end as message
from judged
