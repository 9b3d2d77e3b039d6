with pairs as (
    select * from {{ ref('int_ews__vendor_flags') }}
),

flags as (
    select *, 'vendor' as whose, is_vendor_flagged as is_flagged from pairs
    union all
    select *, 'ours' as whose, is_our_flagged as is_flagged from pairs
),

cells as (
    {{ ews_group_gaps('flags', ['checkpoint', 'whose'], 'class_name', ['checkpoint', 'whose']) }}
),

students as (
    select
        checkpoint,
        count(*) as outcomes,
        {{ ews_count_if('is_our_flagged') }} - {{ ews_count_if('is_vendor_flagged') }} as gain,
        max(days_since_vendor) as days_since_vendor
    from pairs
    where actual_band = 'at_risk'
    group by checkpoint, student_id
),

-- Both flag the same students, so the interval is of each student's own difference.
gains as (
    select
        checkpoint,
        max(days_since_vendor) as days_since_vendor,
        1.96 * sqrt(greatest(
            sum(gain * gain) - 2 * sum(gain * outcomes) * {{ ews_ratio('sum(gain)', 'sum(outcomes)') }}
            + sum(outcomes * outcomes) * power({{ ews_ratio('sum(gain)', 'sum(outcomes)') }}, 2),
            0
        )) / sum(outcomes) as margin
    from students
    group by checkpoint
),

compared as (
    select
        ours.*,
        vendor.flag_rate as vendor_flag_rate,
        vendor.recall as vendor_recall,
        vendor.recall_gap as vendor_gap,
        ours.recall - vendor.recall as gain,
        gains.days_since_vendor,
        gains.margin
    from cells as ours
    inner join cells as vendor
        on
            ours.checkpoint = vendor.checkpoint and ours.attribute = vendor.attribute
            and ours.group_value = vendor.group_value
    left join gains on ours.checkpoint = gains.checkpoint and ours.attribute = 'overall'
    where ours.whose = 'ours' and vendor.whose = 'vendor'
)

select
    checkpoint,
    attribute,
    group_value,
    {{ ews_unless_suppressed({
        'at_risk_outcomes': 'at_risk_outcomes', 'vendor_flag_rate': 'vendor_flag_rate', 'our_flag_rate': 'flag_rate',
        'vendor_recall': 'vendor_recall', 'our_recall': 'recall', 'vendor_gap': 'vendor_gap', 'our_gap': 'recall_gap',
        'recall_gain': 'gain', 'recall_gain_low': 'gain - margin', 'recall_gain_high': 'gain + margin',
    }) }}
    cast(days_since_vendor as integer) as vendor_age_days,
    case
        when is_suppressed or (attribute <> 'overall' and status = 'too_small') then 'too_few'
        when gain - margin > 0 then 'better'
        when gain + margin < 0 then 'worse'
        when margin is not null then 'no_clear_difference'
    end as finding,
    is_suppressed
from compared
