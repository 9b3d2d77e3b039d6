with aliases as (
    {{ ews_input('student_aliases') }}
),

links as (
    select
        alias_id,
        min(student_id) as student_id,
        count(distinct student_id) > 1 as is_ambiguous
    from aliases
    where alias_id <> student_id and read_problem is null
    group by alias_id
),

sure_links as (
    select * from links
    where not is_ambiguous
)

-- A platform id can lead to an old id, and that to one which was later merged.
select
    links.alias_id,
    second_link.alias_id is not null as is_chained,
    case
        when not links.is_ambiguous and fourth_link.alias_id is null
            then coalesce(third_link.student_id, second_link.student_id, links.student_id)
    end as student_id
from links
left join sure_links as second_link on links.student_id = second_link.alias_id
left join sure_links as third_link on second_link.student_id = third_link.alias_id
left join sure_links as fourth_link on third_link.student_id = fourth_link.alias_id
