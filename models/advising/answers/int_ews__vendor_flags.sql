{%- set day = 'partition by checkpoint, term_id, as_of_date' -%}

-- Some vendors export only the students whom they flag.
with vendor_terms as (
    select
        term_id,
        {{ ews_count_if("vendor_band <> 'at_risk'") }} = 0 as lists_only_flags
    from {{ ref('stg_ews__vendor_predictions') }}
    group by term_id
),

-- The version in use or, while none is, the one proposed.
versions as (
    select
        model_version,
        row_number() over (partition by checkpoint order by is_serving desc) as preference
    from {{ ref('ews__model_versions') }}
    where is_serving or is_candidate
),

backtest as (
    select
        backtest.*,
        vendor_terms.lists_only_flags
    from {{ ref('ews__backtest_predictions') }} as backtest
    inner join versions on backtest.model_version = versions.model_version and versions.preference = 1
    inner join vendor_terms on backtest.term_id = vendor_terms.term_id
),

answers as (
    {{ ews_vendor_answers('backtest', 'as_of_date') }}
),

paired as (
    select
        backtest.*,
        coalesce(answers.vendor_band = 'at_risk', false) as is_vendor_flagged,
        {{ ews_days_between('answers.predicted_on', 'backtest.as_of_date') }} as vendor_age_days
    from backtest
    left join answers
        on
            backtest.student_id = answers.student_id and backtest.module_id = answers.module_id
            and backtest.term_id = answers.term_id and backtest.as_of_date = answers.as_of_date
    where answers.vendor_band is not null or backtest.lists_only_flags
),

counted as (
    select
        *,
        min(vendor_age_days) over ({{ day }}) as days_since_vendor,
        {{ ews_count_if('is_vendor_flagged') }} over ({{ day }}) as vendor_flags,
        row_number() over ({{ day }} order by p_at_risk desc, md5(concat(student_id, module_id)) asc) as place
    from paired
)

select
    checkpoint,
    student_id,
    concat(term_id, ' ', module_id) as class_name,
    as_of_date,
    actual_band,
    p_at_risk,
    days_since_vendor,
    is_vendor_flagged,
    place <= vendor_flags as is_our_flagged
from counted
-- Between checkpoints, a day counts only while the vendor's answers are fresh.
where days_since_vendor <= 14 or (checkpoint <> 'in_term' and days_since_vendor is not null)
