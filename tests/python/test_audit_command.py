"""`ews audit`, as a user runs it."""

import pandas as pd
import pytest

from early_warning.cli import main

USUAL = "--outcome left --flag flag --group campus"


@pytest.fixture
def predictions():
    groups = {"North": (200, 160), "South\x1b[2J": (200, 138), "East": (37, 29), "Isle": (7, 0)}
    rows = [
        (name, index < at_risk, index < flagged, 0.65 if index < flagged else 0.2)
        for name, (at_risk, flagged) in groups.items()
        for index in range(at_risk + 50)
    ]
    return pd.DataFrame(rows, columns=["campus", "left", "flag", "risk"]).reset_index(names="who")


@pytest.fixture
def ews(predictions, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    predictions.to_csv("p.csv", index=False)
    predictions.to_parquet("p.parquet")

    def run(arguments):
        status = main(["audit", *arguments.split()])
        return status, "".join(capsys.readouterr())

    return run


def test_a_failing_gap_exits_1_alike_from_csv_and_parquet(ews):
    status, text = ews(f"p.csv {USUAL}")
    assert status == 1
    assert "FAIL campus = South\\x1b[2J: 69.0% of at-risk students were flagged" in text
    assert "\x1b" not in text
    assert ews(f"p.parquet {USUAL} --student who") == (status, text)


def test_headers_match_in_any_case(ews):
    status, text = ews("p.csv --outcome LEFT --flag Flag --student Who --group Campus campus")
    assert (status, text) == ews(f"p.csv {USUAL}")


def test_the_limits_and_the_threshold_are_the_users(ews):
    scored = "p.csv --outcome left --score risk --group campus"
    assert ews(scored)[0] == 1
    assert "flags only 0.0% of those at risk" in ews(f"{scored} --threshold 0.7")[1]
    assert ews(f"{scored} --max-gap 0.9")[0] == 0
    assert "FAIL campus = South" not in ews(f"{scored} --min-outcomes 500")[1]


def test_a_small_group_and_the_next_smallest_keep_only_their_status(ews):
    _, text = ews(f"p.csv {USUAL}")
    lines = [line for line in text.splitlines() if "Isle" in line or "East" in line]
    assert [line.split()[-1] for line in lines] == ["too_small", "fail", "suppressed."]
    assert not any(letter.isdigit() for line in lines for letter in line)
    assert "*" not in ews(f"p.csv {USUAL} --min-cell-size 0")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (f"absent.csv {USUAL}", "absent.csv"),
        (f"p.csv {USUAL} sex", "no column sex. Its columns are: who, campus"),
        (f"p.csv {USUAL} who", "who looks like a name, an id or free text"),
        ("p.csv --outcome risk --flag flag --group campus", "risk is unreadable"),
        ("p.csv --outcome left --group campus", "--flag or --score"),
        (f"p.csv {USUAL} --threshold 0.3", "Leave out --threshold"),
        (f"p.csv {USUAL} --max-gap 5", "five points is 0.05"),
        (f"p.csv {USUAL} --min-outcomes -1", "0 or more"),
        ("p.csv --outcome left --score risk --group campus --threshold nan", "finite"),
        ("p.csv --outcome left --score risk --group campus --flag-positive y", "Give both"),
    ],
)
def test_bad_input_exits_2_with_the_remedy(ews, arguments, message):
    status, text = ews(arguments)
    assert status == 2
    assert message in text


def test_a_malformed_line_stops_the_audit(ews, tmp_path):
    with (tmp_path / "p.csv").open("a") as file:
        file.write("999,North,True,True,0.5,surplus\n")
    status, text = ews(f"p.csv {USUAL}")
    assert status == 2
    assert "p.csv" in text
