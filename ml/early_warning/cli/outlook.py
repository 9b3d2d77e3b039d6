"""What a set of inputs allows to be modelled and audited, read from their staging tables."""

import json
from collections.abc import Iterator
from typing import Any

from duckdb import DuckDBPyConnection

# The terms that a model can be tested on: an earlier term's results were out by their checkpoint.
_TESTS = """
    with finished as (
        select term_id, min(finished_on) as finished_on from int_ews__cohorts group by term_id
    ),
    tests as (
        select checkpoint, term_id
        from int_ews__checkpoints inner join finished using (term_id)
        where reached_on > (select min(finished_on) from finished)
        qualify row_number() over (partition by checkpoint order by starts_on desc) <= $folds
    )
"""
_PLATFORM = {
    "Coursework": "stg_ews__submissions inner join stg_ews__assessments using (assessment_id)",
    "Engagement": "stg_ews__activity",
}


def modelling_outlook(connection: DuckDBPyConnection) -> Iterator[str]:
    settings = _settings(connection)
    [(students, terms, active)] = connection.execute(
        """
        select count(distinct student_id), count(distinct term_id), count(*) filter (
            withdrawn_on is null and cast(? as date) between starts_on - 28 and ends_on
        )
        from int_ews__spells where replaced_on is null
        """,
        [settings["as_of_date"]],
    ).fetchall()
    if not students:
        return
    yield f"{students:,} students in {_terms(terms)}."
    yield from _results(connection, settings)
    yield from _checkpoints(connection, settings)
    yield from _evidence(connection, terms)
    if active:
        yield f"{active:,} enrolments are current on {settings['as_of_date']}."
    else:
        yield (
            f"No enrolment is current on {settings['as_of_date']}, so there is nobody to predict"
            " for. Add this term, or set ews_as_of_date to a day within your last one."
        )


def audit_outlook(connection: DuckDBPyConnection) -> Iterator[str]:
    settings = _settings(connection)
    enough = settings["min_group_outcomes"]
    rows = connection.execute(
        _TESTS
        + """,
        outcomes as (
            select student_id
            from int_ews__results
            inner join (select distinct enrolment_key, student_id from int_ews__spells)
                using (enrolment_key)
            semi join tests using (term_id)
            where band = 'at_risk' and superseded_on is null
        ),
        groups as (
            select attribute, group_value, count(outcomes.student_id) as outcomes
            from stg_ews__student_attributes left join outcomes using (student_id)
            where not is_refused
            group by all
        ),
        sizes as (
            select *, sum(outcomes) over (partition by attribute) - outcomes as rest
            from groups
        )
        select
            attribute,
            count(*),
            list(group_value order by group_value) filter (least(outcomes, rest) < $enough)
        from sizes
        group by attribute having bool_or(group_value <> 'unknown') order by attribute
        """,
        {"folds": settings["folds"], "enough": enough},
    ).fetchall()
    for attribute, groups, small in rows:
        if not small:
            yield f"{attribute}: {groups} of {groups} groups."
            continue
        names = ", ".join(small[:5]) + (", ..." if len(small) > 5 else "")
        yield (
            f"{attribute}: {groups - len(small)} of {groups} groups. Too few at-risk outcomes"
            f" (under {enough} in the group, or outside it) to judge: {names}."
        )
    recorded = {row[0] for row in rows}
    if absent := [name for name in settings["expected_attributes"] if name.lower() not in recorded]:
        yield f"Not recorded in students, so cannot be audited: {', '.join(absent)}."


def _results(connection: DuckDBPyConnection, settings: dict[str, Any]) -> Iterator[str]:
    counts = dict(
        connection.sql(
            "select band, count(*) from int_ews__results"
            " where superseded_on is null and band is not null group by band"
        ).fetchall()
    )
    if total := sum(counts.values()):
        shares = [
            f"{counts.get(band, 0) / total:.0%} {band}" for band in ("at_risk", "middle", "high")
        ]
        yield (
            f"{total:,} results: {', '.join(shares)}, with ews_band_cutoffs at"
            f" {settings['band_cutoffs']} out of {settings['max_mark']}."
        )


def _checkpoints(connection: DuckDBPyConnection, settings: dict[str, Any]) -> Iterator[str]:
    query = f"{_TESTS} select checkpoint, count(*) from tests group by checkpoint"
    tests = dict(connection.execute(query, {"folds": settings["folds"]}).fetchall())
    for checkpoint in settings["checkpoints"]:
        if checkpoint in tests:
            yield f"The {checkpoint} model can be tested on {_terms(tests[checkpoint])}."
        else:
            yield (
                f"The {checkpoint} model cannot be tested, so the gate will block it: no finished"
                " term reached that checkpoint after an earlier term's results were out."
            )


def _evidence(connection: DuckDBPyConnection, terms: int) -> Iterator[str]:
    for family, rows in _PLATFORM.items():
        [(covered, finished)] = connection.sql(
            f"""
            select count(*), count(*) filter (term_id in (select term_id from int_ews__cohorts))
            from (select distinct term_id from {rows}) semi join int_ews__spells using (term_id)
            """
        ).fetchall()
        if not covered:
            yield f"{family} is not recorded, so the models do without it."
        elif not finished:
            yield f"{family} is recorded for no finished term, so it cannot be learned from yet."
        else:
            yield f"{family} is recorded for {covered} of {_terms(terms)}."
    signals = connection.sql("select distinct signal_name from stg_ews__signals order by 1")
    if names := [name for (name,) in signals.fetchall()]:
        yield f"Your own signals: {', '.join(names)}."


def _settings(connection: DuckDBPyConnection) -> dict[str, Any]:
    [(text,)] = connection.sql("select settings from int_ews__settings").fetchall()
    return dict(json.loads(text))


def _terms(count: int) -> str:
    return f"{count} term{'' if count == 1 else 's'}"
