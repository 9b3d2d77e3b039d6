{%- set siblings = 'over (partition by courseid, parent_id)' -%}

with items as (
    {{ ews_platform_table('grade_items') }}
),

categories as (
    {{ ews_platform_table('grade_categories') }}
),

-- A category has an item of its own, which is weighed among the work of its parent.
nodes as (
    select
        items.*,
        own.id as own_category_id,
        coalesce(own.parent, case when parents.id is not null then items.categoryid end, 0) as parent_id,
        coalesce(grandparents.aggregation, parents.aggregation) as aggregation
    from items
    left join categories as own on items.itemtype = 'category' and items.iteminstance = own.id
    left join categories as parents on items.categoryid = parents.id
    left join categories as grandparents on own.parent = grandparents.id
    where (items.itemtype in ('mod', 'manual') or own.id is not null) and coalesce(items.gradetype, 1) in (1, 2)
),

-- 10 is a weighted mean, 11 a mean weighed by points, and 13 Moodle's default sum. The rest weigh work alike.
weighed as (
    select
        *,
        case
            when aggregation = 10 then aggregationcoef
            -- Extra credit is optional.
            when aggregation in (11, 12, 13) and aggregationcoef > 0 then 0
            when coalesce(aggregation, 13) = 13 and max(aggregationcoef2) {{ siblings }} > 0 then aggregationcoef2
            when coalesce(aggregation, 13) in (11, 13) then grademax
            else 1
        end as weight
    from nodes
),

shares as (
    select id, own_category_id, parent_id, {{ ews_ratio('weight', 'sum(weight) ' ~ siblings) }} as part from weighed
)

select
    work.id as itemid,
    100 * work.part * coalesce(parents.part, 1) * coalesce(grandparents.part, 1) * coalesce(ancestors.part, 1) as weight
from shares as work
left join shares as parents on work.parent_id = parents.own_category_id
left join shares as grandparents on parents.parent_id = grandparents.own_category_id
left join shares as ancestors on grandparents.parent_id = ancestors.own_category_id
where work.own_category_id is null
