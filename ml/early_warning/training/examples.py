"""The rows that one model learns from, and what was known of them when."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
import pyarrow.compute as pc

from early_warning.model.features import feature_families, with_signals
from early_warning.warehouse.tables import Relation, read, read_narrowed

DAY = pd.Timedelta(days=1)


@dataclass(frozen=True)
class Fold:
    """The days of a term that one model would have scored: from `cutoff`, and before `until`."""

    term_id: str
    cutoff: pd.Timestamp
    until: pd.Timestamp

    def holds(self, rows: pd.DataFrame) -> pd.Series:
        is_within = rows["cutoff_date"].between(self.cutoff, self.until, inclusive="left")
        return (rows["term_id"] == self.term_id) & is_within


@dataclass(frozen=True)
class Examples:
    """One row per enrolment, day and result. A regraded enrolment has one for each result."""

    rows: pd.DataFrame
    families: dict[str, str]
    name: str = ""

    def known_before(self, cutoff: pd.Timestamp) -> pd.Series:
        """Which rows had their label at a cut-off, in a cohort that had finished by then."""
        rows = self.rows
        return (
            rows["band"].notna()
            & (rows["finished_on"] < cutoff)
            & (rows["known_on"] < cutoff)
            & ~(rows["superseded_on"] < cutoff)
        )

    def folds(self) -> list[Fold]:
        """The terms of int_ews__folds, oldest first.

        A build refits when a term finishes. Where that fell within one of these, it has two folds.
        """
        refits = self.rows.groupby("term_id")["finished_on"].min().dropna() + DAY
        days = self.rows.loc[self.rows["is_fold"], ["term_id", "starts_on", "cutoff_date"]]
        folds = []
        for (starts_on, term), own in days.drop_duplicates().groupby(["starts_on", "term_id"]):
            refitted = {refits[refits <= day].max() for day in own["cutoff_date"]}
            cutoffs = sorted({max(day, starts_on) for day in refitted if pd.notna(day)})
            ends = [*cutoffs[1:], pd.Timestamp("2200-01-01")]
            folds += [Fold(str(term), *span) for span in zip(cutoffs, ends, strict=False)]
        return folds


def load_examples(
    training_rows: Relation, signals: Relation, declared: list[dict[str, Any]]
) -> dict[str, Examples]:
    """Each model's examples, in the order of a hash: any first rows are a seeded sample."""
    table = read_narrowed(training_rows, [feature["name"] for feature in declared])
    signal_rows = read(signals)
    order = pc.sort_indices(
        table, [(name, "ascending") for name in ("point_key", "known_on", "band")]
    )
    names = table["checkpoint"].take(order)
    examples = {}
    for name in sorted(names.unique().to_pylist()):
        rows = table.take(order.filter(pc.equal(names, name).combine_chunks()))
        ordered = with_signals(rows.to_pandas(date_as_object=False), signal_rows)
        examples[name] = Examples(ordered, feature_families(declared, ordered), name)
    return examples
