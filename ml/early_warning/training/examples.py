"""The rows that one checkpoint learns from, and what was known of them when."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
import pyarrow.compute as pc

from early_warning.model.features import feature_families, with_signals
from early_warning.warehouse.tables import Relation, read, read_narrowed


@dataclass(frozen=True)
class Fold:
    term_id: str
    cutoff: pd.Timestamp


@dataclass(frozen=True)
class Examples:
    """One row per enrolment and result. A regraded enrolment has one for each of its results."""

    rows: pd.DataFrame
    families: dict[str, str]
    checkpoint: str = ""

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
        """The terms of int_ews__folds, oldest first."""
        cutoffs = self.rows[self.rows["is_fold"]].groupby("term_id")["cutoff_date"].first()
        return [Fold(str(term), day) for term, day in cutoffs.sort_values(kind="stable").items()]


def load_examples(
    training_rows: Relation, signals: Relation, declared: list[dict[str, Any]]
) -> dict[str, Examples]:
    """Each checkpoint's examples, in the order of a hash: any first rows are a seeded sample."""
    table = read_narrowed(training_rows, [feature["name"] for feature in declared])
    signal_rows = read(signals)
    order = pc.sort_indices(
        table, [(name, "ascending") for name in ("enrolment_key", "known_on", "band")]
    )
    checkpoints = table["checkpoint"].take(order)
    examples = {}
    for checkpoint in sorted(checkpoints.unique().to_pylist()):
        rows = table.take(order.filter(pc.equal(checkpoints, checkpoint).combine_chunks()))
        ordered = with_signals(rows.to_pandas(date_as_object=False), signal_rows)
        examples[checkpoint] = Examples(ordered, feature_families(declared, ordered), checkpoint)
    return examples


def load_groups(attributes: Relation) -> pd.DataFrame:
    """Each student's group in each attribute, indexed by student_key."""
    rows = read(attributes).sort_values("group_value").drop_duplicates(["student_key", "attribute"])
    groups = rows.pivot(index="student_key", columns="attribute", values="group_value")
    return groups.astype("category")
