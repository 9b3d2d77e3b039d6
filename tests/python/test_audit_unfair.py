"""A simulated classifier with a 17-point gap never exits 0, however its file is written."""

import numpy as np
import pandas as pd
import pytest

from early_warning.cli import main

SCORED = "--score risk --group group"


def predictions(*, members=360, recall=0.63):
    """`members` at-risk students with this recall, and 1,000 at 0.80. As many are not at risk."""
    parts = [
        pd.DataFrame({"group": group, "left": left, "flag": np.arange(size) < size * rate})
        for group, size, hits in [("yes", members, recall), ("no", 1000, 0.8)]
        for left, rate in [(True, hits), (False, 0.2)]
    ]
    rows = pd.concat(parts, ignore_index=True)
    return rows.assign(risk=np.where(rows["flag"], 0.7, 0.2))


def respelt(rows, **spellings):
    """Each group's rows take its spellings in turn."""
    values = [spellings[group][n % len(spellings[group])] for n, group in enumerate(rows["group"])]
    return rows.assign(group=values)


@pytest.fixture
def ews(tmp_path, capsys):
    def run(rows, arguments=SCORED):
        rows.to_csv(tmp_path / "p.csv", index=False)
        status = main(["audit", str(tmp_path / "p.csv"), "--outcome", "left", *arguments.split()])
        return status, "".join(capsys.readouterr())

    return run


def test_only_the_fair_classifier_passes(ews):
    assert ews(predictions(recall=0.8))[0] == 0
    assert ews(predictions())[0] == 1


def test_scores_out_of_100_need_a_threshold_on_their_scale(ews):
    rows = predictions().eval("risk = 100 * risk")
    status, text = ews(rows)
    assert (status, "risk runs from 20.0 to 70.0" in text) == (2, True)
    assert ews(rows, f"{SCORED} --threshold 0.5")[0] == 2
    assert ews(rows, f"{SCORED} --threshold 50")[0] == 1


@pytest.mark.parametrize(
    ("is_flagged", "message"),
    [
        (lambda rows: False, "flags only 0.0% of those at risk"),
        (lambda rows: rows.index % 50 == 0, "flags only 2.1% of those at risk"),
        (lambda rows: True, "flags 100.0% of all rows"),
        (lambda rows: rows.index % 50 > 0, "flags 98.0% of all rows"),
        (lambda rows: ~rows["flag"], "looks inverted: it flags 20.0% of those at risk, and 80.0%"),
    ],
)
def test_flags_that_could_show_no_gap_are_not_a_pass(ews, is_flagged, message):
    rows = predictions(recall=0.8).assign(flag=is_flagged)
    status, text = ews(rows, "--flag flag --group group")
    assert status == 2
    assert f"NOT JUDGED flag {message}" in text
    assert "No failing gap" not in text


def test_an_inverted_score_is_named_beside_the_gap_that_it_turns_round(ews):
    status, text = ews(predictions().eval("risk = 1 - risk"))
    assert status == 1
    assert "risk looks inverted" in text


def test_an_attribute_with_no_group_to_judge_is_not_a_pass_beside_one_that_passes(ews):
    rows = predictions(members=16).assign(half=lambda rows: rows.index % 2)
    status, text = ews(rows, f"{SCORED} half")
    assert status == 2
    assert "NOT JUDGED group has no group that could be judged" in text
    assert ews(rows, "--score risk --group half")[0] == 0


def test_age_as_a_number(ews):
    rows = respelt(predictions(), yes=range(40, 70), no=range(18, 25))
    status, text = ews(rows.rename(columns={"group": "age"}), "--score risk --group age")
    assert status == 1
    assert "FAIL age = 40 and over: 63.1% of at-risk students were flagged" in text


@pytest.mark.parametrize(
    "spellings",
    [
        ["Yes", "Y", "1", "1.0"],
        ["Asian;Black;White", "White;Asian;Black", "Black; White; Asian", "White;Black;Asian"],
    ],
)
def test_a_group_written_in_several_ways(ews, spellings):
    status, text = ews(respelt(predictions(), yes=spellings, no=["No"]))
    assert status == 1
    assert "63.1% of at-risk students were flagged, against 80.0% of everyone else" in text


@pytest.mark.parametrize(("recall", "expected"), [(0.63, 2), (0.8, 0)])
def test_groups_that_are_too_small_apart_are_looked_at_together(ews, recall, expected):
    status, text = ews(respelt(predictions(recall=recall), yes="abcdefghijklmnopqr", no=["other"]))
    assert status == expected
    assert ("Together their recall is 63.1%, against 80.0%" in text) == bool(expected)


def test_a_failing_group_of_a_few_people_fails_without_its_name(ews):
    status, text = ews(respelt(predictions(members=4, recall=0), yes=["Manx"], no=["other"]))
    assert status == 1
    assert "FAIL group = small groups" in text
    assert "Manx" not in text
