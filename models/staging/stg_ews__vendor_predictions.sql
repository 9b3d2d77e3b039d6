{{ config(materialized='view') }}

with vendor_predictions as (
    {{ ews_matched_input('vendor_predictions') }}
),

named as (
    select
        *,
        replace(replace(lower(predicted_band), ' ', '_'), '-', '_') as band_name
    from vendor_predictions
    where predicted_on is not null
)

select
    student_id,
    module_id,
    term_id,
    predicted_on,
    -- The flag is what advisers acted on, so it overrules the band.
    case
        when coalesce(is_flagged, band_name = 'at_risk') then 'at_risk'
        when band_name in ('middle', 'high') then band_name
        when not is_flagged then 'middle'
    end as vendor_band
from named
