"""The rows that one checkpoint learns from, and what was known of them when."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from early_warning.model.features import feature_families, with_signals
from early_warning.tables import Relation, read, read_in_batches


@dataclass(frozen=True)
class Fold:
    term_id: str
    cutoff: pd.Timestamp


@dataclass(frozen=True)
class Examples:
    """One row per enrolment and result. A regraded enrolment has one for each of its results."""

    rows: pd.DataFrame
    families: dict[str, str]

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
        """The terms to validate on, oldest first: those with something earlier to learn from."""
        cutoffs = self.rows[self.rows["is_fold"]].groupby("term_id")["cutoff_date"].first()
        return [
            Fold(str(term_id), cutoff)
            for term_id, cutoff in cutoffs.sort_values(kind="stable").items()
            if self.known_before(cutoff).any()
        ]


def load_examples(
    training_rows: Relation, signals: Relation, declared: list[dict[str, Any]]
) -> dict[str, Examples]:
    """Each checkpoint's examples, in the order of a hash: any first rows are a seeded sample."""
    compact = {feature["name"]: np.float32 for feature in declared}
    batches = [batch.astype(compact) for batch in read_in_batches(training_rows)]
    if not batches:
        return {}
    signal_rows = read(signals)
    examples = {}
    for checkpoint, rows in pd.concat(batches, ignore_index=True).groupby("checkpoint"):
        ordered = rows.sort_values(["enrolment_key", "known_on", "band"], ignore_index=True)
        ordered = with_signals(ordered, signal_rows)
        examples[str(checkpoint)] = Examples(ordered, feature_families(declared, ordered))
    return examples


def load_groups(attributes: Relation) -> pd.DataFrame:
    """Each student's group in each attribute, indexed by student_key."""
    rows = read(attributes)
    groups = rows.pivot(index="student_key", columns="attribute", values="group_value")
    return groups.astype("category")
