"""A simulated college of 300, through `ews build`: UK marks, odd terms, and a new platform."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from support.data import write_inputs
from support.warehouse import Run, Warehouse

SEASONS = {"autumn": (0, 80), "year": (0, 250), "spring": (115, 85), "summer": (275, 40)}
SETTINGS = "ews_source: files\news_as_of_date: 2026-11-16\news_band_cutoffs: [40, 70]\n"


def college(seed=0):
    """100 students join each year and stay for three. Nobody's attributes bear on their marks."""
    random = np.random.default_rng(seed)
    terms = pd.DataFrame(
        (
            f"{year}-{season}",
            year,
            season,
            pd.Timestamp(year, 9, 20) + pd.Timedelta(days=start),
            days,
        )
        for year in range(2022, 2027)
        for season, (start, days) in SEASONS.items()
    ).set_axis(["term_id", "year", "season", "starts_on", "days"], axis=1)
    terms["ends_on"] = terms["starts_on"] + pd.to_timedelta(terms["days"], unit="D")
    students = pd.DataFrame(
        {
            "student_id": [f"{number:04}" for number in range(700)],
            "intake": np.repeat(range(2020, 2027), 100),
            "ability": random.normal(size=700),
            "gender": random.choice(["female", "male"], 700),
            "first_generation": random.choice(["yes", "no"], 700, p=[0.3, 0.7]),
        }
    )
    rows = students.merge(terms, how="cross").query("0 <= year - intake < 3")
    rows = rows[(rows["season"] != "summer") | (random.random(len(rows)) < 0.2)]
    form = rows["ability"] + random.normal(0, 0.8, len(rows))
    rows = rows.assign(
        module_id=rows["season"] + (rows["year"] - rows["intake"] + 1).astype(str),
        final_mark=(55 + 12 * form).clip(0, 100).round(),
        form=form,
    )
    logs = rows[rows["year"] >= 2025].merge(pd.DataFrame({"day": range(0, 250, 3)}), how="cross")
    logs = logs[logs["day"] < logs["days"]]
    logs = logs.assign(
        occurred_at=logs["starts_on"] + pd.to_timedelta(logs["day"], unit="D"),
        events=random.poisson(np.exp(0.4 * logs["form"])),
    )
    keys = ["student_id", "module_id", "term_id"]
    return {
        "terms": terms[["term_id", "starts_on", "ends_on"]],
        "students": students[["student_id", "gender", "first_generation"]],
        "enrolments": rows[[*keys, "final_mark"]],
        "activity": logs[[*keys, "occurred_at", "events"]],
    }


def ews(folder, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", "early_warning", *arguments],
        cwd=folder,
        env={**os.environ, "EWS_DATABASE": str(Warehouse(folder).database)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return Run(done.returncode, done.stdout)


@pytest.fixture(scope="module")
def built(once):
    def build(folder):
        write_inputs(folder, college())
        (folder / "early_warning.yml").write_text(SETTINGS)
        run = ews(folder, "build")
        assert run.code == 0, run.output
        (folder / "output.txt").write_text(run.output)

    return Warehouse(once("college", build))


def test_every_current_student_is_scored_under_their_own_terms_latest_checkpoint(built):
    scored = built.query("select term_id, checkpoint, count(*) from ews__predictions group by all")
    assert set(scored.itertuples(index=False, name=None)) == {
        ("2026-autumn", "mid", 300),
        ("2026-year", "start", 300),
    }


def test_the_gate_says_that_it_cannot_judge_groups_this_small(built):
    audit = built.query(
        "select * from ews__fairness_audit where attribute in ('gender', 'first_generation')"
    )
    assert set(audit["status"]) == {"too_small"}
    assert (audit["gap_high"] - audit["gap_low"]).min() > 0.10


def test_the_build_says_what_it_did_in_a_screenful(built):
    output = (built.folder / "output.txt").read_text()
    assert "Published 600 predictions" in output
    assert "Warning: " in output
    assert len(output.splitlines()) < 40
    assert (built.folder / "report.html").is_file()


def test_the_check_foresees_this_and_leaves_the_warehouse_alone(built):
    before = built.database.read_bytes()
    run = ews(built.folder, "check")

    assert run.code == 0, run.output
    assert "The in_term model can be tested on 6 terms." in run.output
    assert "Engagement is recorded for 8 of 20 terms." in run.output
    assert "Coursework is not recorded" in run.output
    assert "gender: 0 of 2 groups." in run.output
    assert "cannot be audited: ethnicity, disability, age_band." in run.output
    assert built.database.read_bytes() == before
    assert not list((built.folder / ".ews").rglob("*.duckdb"))
