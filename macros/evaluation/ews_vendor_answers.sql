{#
    The vendor's latest answer for each of `rows`, which have student_id, module_id, term_id and the
    column `date`. Ours is published on that date, so the vendor's of that date counts too.
#}
{% macro ews_vendor_answers(rows, date) -%}
select * from (
    select
        days.*,
        vendor.vendor_band,
        vendor.predicted_on,
        row_number() over (
            partition by days.student_id, days.module_id, days.term_id, days.{{ date }}
            order by vendor.predicted_on desc, vendor.vendor_band asc
        ) as recency
    from (select distinct student_id, module_id, term_id, {{ date }} from {{ rows }}) as days
    inner join {{ ref('stg_ews__vendor_predictions') }} as vendor
        on
            days.student_id = vendor.student_id and days.module_id = vendor.module_id
            and days.term_id = vendor.term_id and days.{{ date }} >= vendor.predicted_on
    where vendor.vendor_band is not null
) as answers
where recency = 1
{%- endmacro %}
