with publications as (
    select * from {{ ref('int_ews__publications') }}
    where as_of_date between {{ ews_add_days(ews_as_of(), -21) }} and {{ ews_add_days(ews_as_of(), -7) }}
),

week_ago as (
    select * from publications
    where as_of_date = (select max(latest.as_of_date) from publications as latest)
),

modules as (
    select
        today.term_id,
        today.module_id,
        count(*) as students,
        avg(today.p_at_risk) as expected_share,
        var_pop(today.p_at_risk) / count(*) as noise,
        -- Among the same students, or every withdrawal would look like a recovery.
        case
            when count(week_ago.p_at_risk) >= {{ ews_setting('min_cell_size') }}
                then avg(today.p_at_risk - week_ago.p_at_risk)
        end as weekly_change,
        today.term_id as attribute,
        today.module_id as group_value
    from {{ ref('ews__predictions') }} as today
    left join week_ago
        on
            today.student_id = week_ago.student_id and today.module_id = week_ago.module_id
            and today.term_id = week_ago.term_id
    group by today.term_id, today.module_id
),

cells as (
    {{ ews_suppressed_cells('modules', min_cell_size=ews_setting('min_cell_size'), size='students') }}
),

norms as (
    select * from {{ ref('int_ews__module_norms') }}
),

compared as (
    select
        cells.*,
        {%- for column in [
            'past_terms', 'usual_share', 'lowest_share', 'highest_share', 'lowest_expected', 'highest_expected',
        ] %}
            norms.{{ column }},
        {%- endfor %}
        -- A difference has to be five points, and twice what so many students would vary by.
        greatest(0.05, 2 * sqrt(cells.noise + norms.usual_share * (1 - norms.usual_share) / norms.past_students))
            as margin
    from cells
    left join norms on cells.term_id = norms.term_id and cells.module_id = norms.module_id
)

select
    term_id,
    module_id,
    {{ ews_unless_suppressed({
        'students': 'students', 'expected_at_risk_share': 'expected_share', 'past_terms': 'coalesce(past_terms, 0)',
        'usual_share': 'usual_share', 'difference': 'expected_share - usual_share', 'weekly_change': 'weekly_change',
    }) }}
    case
        when is_suppressed then 'withheld'
        when usual_share is null then 'no_history'
        when expected_share > greatest(usual_share + margin, highest_share, highest_expected) then 'above_usual'
        when expected_share < least(usual_share - margin, lowest_share, lowest_expected) then 'below_usual'
        else 'usual'
    end as standing,
    is_suppressed
from compared
