{#- Until a cohort's marks are in, its only labels are withdrawals, and it would teach a model that everyone fails. -#}

with spells as (
    select * from {{ ref('int_ews__spells') }}
),

results as (
    select * from {{ ref('int_ews__results') }}
),

awaited as (
    select
        spells.module_id,
        spells.term_id,
        spells.ends_on,
        min(results.known_on) as result_on
    from spells
    left join results
        on
            spells.enrolment_key = results.enrolment_key
            and spells.known_on <= results.known_on
            -- A grade such as "in progress" only stands in for a result.
            and results.band is not null
    where spells.replaced_on is null and (spells.withdrawn_on is null or spells.withdrawn_on > spells.ends_on)
    group by spells.enrolment_key, spells.module_id, spells.term_id, spells.ends_on
),
{%- for name, cohort in {'finished_terms': 'term_id', 'finished_modules': 'module_id, term_id'}.items() %}

    {{ name }} as (
        select
            {{ cohort }},
            min(case
                when results_in >= 0.9 * results_due or (results_due > 2 and results_in = results_due - 1)
                    then greatest(result_on, ends_on)
                -- Some results never come. Three months on, half of them will do.
                when results_in >= 0.5 * results_due then greatest(result_on, {{ ews_add_days('ends_on', 90) }})
            end) as finished_on
        from (
            select
                *,
                count(*) over (partition by {{ cohort }}) as results_due,
                count(result_on) over (partition by {{ cohort }} order by result_on asc nulls last) as results_in
            from awaited
        ) as progress
        where result_on is not null
        group by {{ cohort }}
    ){{ ',' if not loop.last }}
{%- endfor %}

select
    finished_modules.module_id,
    finished_modules.term_id,
    greatest(finished_modules.finished_on, finished_terms.finished_on) as finished_on
from finished_modules
inner join finished_terms on finished_modules.term_id = finished_terms.term_id
where finished_modules.finished_on < {{ ews_as_of() }} and finished_terms.finished_on < {{ ews_as_of() }}
