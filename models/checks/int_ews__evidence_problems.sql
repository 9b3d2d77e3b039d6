with cohorts as (
    select * from {{ ref('int_ews__cohorts') }}
),

results as (
    select * from {{ ref('int_ews__results') }}
    where superseded_on is null and band is not null
),

earlier_versions as (
    {{ ews_stored_rows('stored_ews__versions') }}
),

evidence as (
    select
        count(distinct cohorts.term_id) as finished_terms,
        count(distinct results.band) as bands,
        min(results.band) as only_band,
        {{ ews_count_if("results.band = 'at_risk'") }} as at_risk_results
    from cohorts
    inner join results on cohorts.module_id = results.module_id and cohorts.term_id = results.term_id
)

{{ ews_union([
    ews_problem(
        'enrolments', 'final_mark', 'evidence', ["'Too few finished terms: '", 'finished_terms', "' as of '", ews_as_of(), "'.'"],
        'A model needs two terms that have ended with nearly all results in: one to learn from and one to test on. '
        ~ 'Add earlier terms, or move ews_as_of_date later.',
        where='finished_terms = 0 or (finished_terms = 1 and exists (select 1 from earlier_versions where finished_terms > 1))'),
    ews_problem(
        'enrolments', 'final_mark', 'evidence', ["'The finished results are in a single class, '", 'only_band', "'.'"],
        'A model needs results on both sides of the at-risk line. Check the marks against ews_band_cutoffs and ews_max_mark.',
        where='bands = 1'),
    ews_problem(
        'enrolments', 'final_mark', 'evidence', ["'No finished result is in the class at_risk.'"],
        'Check the marks against ews_band_cutoffs, and that fails and withdrawals are included.',
        where='bands > 1 and at_risk_results = 0'),
]) }}
