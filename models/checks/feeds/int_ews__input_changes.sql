{%- set watched = ews_watched_amounts() | list -%}
{%- set today = ews_day_number(ews_as_of()) -%}
{%- set buckets = 'over (partition by measure, term_id, subject)' -%}
{%- set accept = ews_setting('accept_input_changes') -%}

with counts as (
    select * from {{ ref('int_ews__compared_counts') }}
),

builds as (
    select
        max(case when measure = 'build' then earlier_amount end) as last_good_build,
        max(case when measure = 'log_start' then amount end) as log_start,
        max(case when measure = 'log_start' then earlier_amount end) as earlier_log_start,
        -- Left on since an earlier day, the setting would wave every later fault through.
        {{ ews_count_if("measure = 'accepting' and amount > 0 and earlier_amount between 1 and amount - 1") }} > 0
            as is_left_on
    from counts
),

classed as (
    select
        counts.*,
        builds.is_left_on,
        {{ ews_is_one_of('counts.measure', watched + ['attribute', 'column', 'rows', 'signal']) }} as is_count,
        -- A purge takes the log's oldest end: either long ago, or about as fast as the days go by.
        coalesce(
            counts.measure = 'active_days' and builds.log_start > builds.earlier_log_start
            and builds.log_start > counts.term_start - 28
            and least(builds.log_start, counts.term_end) <= greatest(
                {{ today }} - 300,
                greatest(builds.earlier_log_start, counts.term_start) + {{ today }} - builds.last_good_build + 31
            ),
            false
        ) as is_purged,
        -- Over the years, students move between groups such as age bands.
        coalesce(counts.measure = 'enrolments' and counts.scope = 'group' and counts.term_end < {{ today }}, false)
            as may_drift
    from counts
    cross join builds
),

judged as (
    select
        *,
        case
            when measure like 'changed%'
                then
                    sum(earlier_base) {{ buckets }} >= 50 and sum(power(amount - earlier_amount, 2)) {{ buckets }}
                    > 2 * abs(sum(base - earlier_base) {{ buckets }})
                    + case when measure = 'changed_results' then 1 else 0.5 end * sum(earlier_base) {{ buckets }}
            when not is_count then scope <> 'input' and amount > 0 and earlier_amount = 0
            when is_purged then false
            when measure = 'column' and detail = 'absent' then expected > 0
            when measure = 'rows' and amount = 0 then expected > 0
            when expected - amount < 10 then false
            when not was_settled and scope = 'module' and measure = 'enrolments' and expected - amount < 50 then false
            when not was_settled or may_drift or measure in ('column', 'work_set') then 2 * amount < expected
            when scope = 'term' and measure not in ('withdrawals', 'scores') then amount <= 0.9 * expected
            else amount <= 0.75 * expected
        end as is_broken,
        {{ '(not is_left_on)' if accept is true else (accept | string == ews_as_of_date()) }} as is_accepted
    from classed
),

resets as (
    select
        *,
        (is_accepted and {{ ews_count_if('is_broken') }} over () > 0)
        or not is_count or is_purged or may_drift or (is_settled and not coalesce(was_settled, false)) as is_reset
    from judged
)

select
    *,
    case
        when measure = 'accepting' and amount > 0 and earlier_amount > 0 then earlier_amount
        when is_count and scope in ('module', 'group') and students < {{ ews_fewest_watched() }}
            then case when is_reset then 0 else expected end
        when is_reset then amount
        -- A count is held to its highest, so that small losses add up.
        else greatest(amount, expected)
    end as next_amount
from resets
