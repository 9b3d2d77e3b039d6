from datetime import UTC, date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

quick = settings(
    max_examples=10,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def test_a_word_in_place_of_a_score_is_kept_as_its_code(folder):
    cells = ["7.5", " EX", "Not marked", "NULL", "7/10"]
    lines = ["assessment_id,student_id,score", *(f"a,s,{cell}" for cell in cells)]
    folder.save("submissions.csv", "\n".join(lines))
    rows = folder.read("submissions")
    assert [(row["score"], row["score_code"], row["read_problem_column"]) for row in rows] == [
        (7.5, None, None),
        (None, "EX", None),
        (None, "Not marked", None),
        (None, None, None),
        (None, None, "score"),
    ]


def test_a_decimal_after_30000_whole_numbers_stays_a_decimal(folder):
    assert folder.values("number", ["70"] * 30_000 + ["59.6"])[-1] == 59.6


@pytest.mark.parametrize(
    "numbers",
    [
        {"59.6": 59.6, "1,234": 1234, "1.234": 1.234, "1,234,567.5": 1234567.5, "1e3": 1000},
        {"59,6": 59.6, "1,234": 1.234, "1.234": 1234, "1.234.567,5": 1234567.5, "1 234,5": 1234.5},
        {"1.234": 1.234, "\u22125": -5, " 80% ": 80, "1'234": 1234},
    ],
)
def test_a_files_clear_numbers_settle_its_doubtful_ones(folder, numbers):
    assert folder.values("number", numbers) == list(numbers.values())


@pytest.mark.parametrize(("cell", "delimiter"), [("1,234", "\t"), ("1.234", ";")])
def test_a_doubtful_number_is_not_guessed(folder, cell, delimiter):
    [message] = folder.values("number", [cell], delimiter=delimiter)
    assert f"line 2: value is '{cell}'. It could be a decimal or over a thousand" in message


@pytest.mark.parametrize("kind", ["number", "date", "timestamp", "boolean"])
def test_blanks(folder, kind):
    cells = ["", " ", "NA", "n/a", "NULL", "None", "NaN", "#N/A", "\\N", "-", "?", "."]
    assert folder.values(kind, cells) == [None] * len(cells)


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("number", ["abc", "inf", "-inf", "1e999", "1_000", "0x10", "5 9", "1,2,3", "59.6.1"]),
        (
            "date",
            [
                "2025-02-30",
                "epoch",
                "2026013114",
                "45321",
                "202511",
                "2025-01-02 x",
                "May 2025",
                "1/2",
            ],
        ),
        ("timestamp", ["2025-01-02 25:00:00", "2025-02-30 10:00 +0000", "2025-01-02 13:00 PM"]),
        ("boolean", ["2", "maybe"]),
    ],
)
def test_a_bad_value_is_named_with_its_line(folder, kind, cells):
    messages = folder.values(kind, cells)
    for line, (cell, message) in enumerate(zip(cells, messages, strict=True), start=2):
        assert str(message).startswith(f"column.csv, line {line}: value is '{cell}'. Write")


def test_booleans(folder):
    assert folder.values("boolean", ["TRUE", "y", "1", "No", " f"]) == [True] * 3 + [False] * 2


def test_spellings_of_a_date(folder):
    cells = ["2025-09-03", "2025/9/3", "20250903", "3 Sep 2025", "03-SEP-25", "03SEP2025"]
    cells += ["September 3, 2025", "Wed, 3rd Sept 2025", "03.09.2025", "3/9/25", "2025-09-03 23:59"]
    assert folder.values("date", cells, date_order="day_first") == [date(2025, 9, 3)] * len(cells)


@quick
@given(st.lists(st.datetimes(datetime(1971, 1, 1), datetime(2068, 1, 1)), min_size=1, max_size=20))
def test_any_time_survives_any_spelling(folder, times):
    times = [time.replace(second=0, microsecond=0) for time in times]
    formats = ["%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %I:%M %p", "%m/%d/%Y %H:%M", "%m-%d-%y %I:%M:%S%p"]
    formats += ["%d %B %Y, %H:%M", "%d%b%Y:%H:%M:%S", "%Y-%m-%d %H:%M:%S.%f UTC"]
    formats += ["%d-%b-%y %I.%M.%S.%f %p"]
    cells = [time.strftime(each) for each in formats for time in times]
    assert folder.values("timestamp", cells, date_order="month_first") == times * len(formats)


@quick
@given(st.lists(st.text("abcéüñßÉ€\u2019", min_size=1), min_size=1, max_size=5))
def test_utf8_text_is_never_taken_for_another_encoding(folder, words):
    assert folder.values("text", words) == words


def test_dates_that_could_be_either_way_round_are_refused(folder):
    [message] = folder.values("date", ["01/02/2025", "03/04/2025"])
    assert "'01/02/2025'" in message
    assert "Set ews_date_order" in message


def test_dates_in_both_orders_are_refused(folder):
    [message] = folder.values("date", ["13/02/2025", "02/13/2025"])
    assert "both day-first and month-first" in message


def test_a_date_against_the_set_order_is_refused(folder):
    [message] = folder.values("date", ["02/13/2025"], date_order="day_first")
    assert "This file is read day_first" in message


def test_one_clear_date_after_many_doubtful_ones_settles_the_order(folder, monkeypatch):
    monkeypatch.setattr("early_warning.files.conventions.SURVEYED_ROWS", 2)
    assert folder.values("date", ["01/02/2025"] * 3 + ["01/13/2025"])[0] == date(2025, 1, 2)


def test_offsets_are_read_in_the_institutions_time_zone(folder):
    cells = ["2025-07-01T02:30:00Z", "2025-07-01 04:30:00+02:00", "2025-07-01 04:30+02"]
    cells += ["2025-07-01T08:00:00.000+0530", "30 Jun 2025 7:30 pm -07:00", "1751337000"]
    cells += ["2025-06-30 22:30:00", "2025-06-30 23:00:00 GMT-3:30"]
    local = folder.values("timestamp", cells, time_zone="America/New_York")
    assert local == [datetime(2025, 6, 30, 22, 30)] * len(cells)
    assert set(folder.values("date", cells, time_zone="America/New_York")) == {date(2025, 6, 30)}


def test_without_a_time_zone_only_utc_is_read(folder):
    cells = ["2025-07-01T02:30:00Z", "2025-07-01 02:30:00+00:00", "2025-07-01 04:30+02"]
    *utc, message = folder.values("timestamp", cells)
    assert utc == [datetime(2025, 7, 1, 2, 30)] * 2
    assert "Set ews_time_zone" in message


def test_parquet_instants_are_read_in_the_institutions_time_zone(folder):
    row = {"assessment_id": 1, "student_id": 2, "submitted_at": datetime(2025, 7, 1, tzinfo=UTC)}
    pq.write_table(pa.Table.from_pylist([row]), folder.path / "submissions.parquet")
    [read] = folder.read("submissions", time_zone="Asia/Tokyo")
    assert (read["student_id"], read["submitted_at"]) == ("2", datetime(2025, 7, 1, 9))


def test_oracle_and_compact_times(folder):
    cells = ["31-JAN-26 02.30.00.000000 PM", "31-JAN-26 02.30.00.000000000 PM -05:00"]
    cells += ["31-JAN-26 14.30.00,000 AMERICA/NEW_YORK", "202601311430", "20260131143000"]
    read = folder.values("timestamp", cells, time_zone="America/New_York")
    assert read == [datetime(2026, 1, 31, 14, 30)] * len(cells)


@pytest.mark.parametrize(
    ("zone", "name", "expected"),
    [
        ("America/New_York", "EDT", datetime(2026, 7, 1, 23, 30)),
        ("US/Eastern", "est", datetime(2026, 7, 1, 23, 30)),
        ("Europe/London", "BST", datetime(2026, 7, 1, 23, 30)),
        ("Europe/London", "GMT", datetime(2026, 7, 2, 0, 30)),
        ("America/New_York", "PDT", "in America/New_York, or give its offset"),
        (None, "EDT", "Set ews_time_zone"),
    ],
)
def test_only_the_institutions_own_zone_is_read_by_name(folder, zone, name, expected):
    [read] = folder.values("timestamp", [f"2026-07-01 11:30 PM {name}"], time_zone=zone)
    assert expected in read if isinstance(expected, str) else read == expected


@pytest.mark.parametrize("kind", ["date", "timestamp"])
def test_the_dates_that_stand_for_none_are_blank_and_settle_no_order(folder, kind):
    cells = ["1900-01-01", "1899-12-30 00:00:00", "0001-01-01T00:00:00Z", "1753-01-01", "0"]
    cells += ["1970-01-01T00:00:00Z", "9999-12-31 23:59:59.997", "99991231", "31-DEC-4712"]
    cells += ["01/01/1900", "12/31/9999", "1/0/1900", "Jan  1 1900 12:00AM", "01-JAN-70"]
    cells += ["0000-00-00", "0000-00-00 00:00:00", "00/00/0000", "2099-12-31", "-infinity"]
    read = folder.values(kind, [*cells, "2026-01-31"], time_zone="America/New_York")
    assert read[:-1] == [None] * len(cells)
    assert read[-1].day == 31
    assert folder.values("date", ["12/31/9999", "13/02/2026"]) == [None, date(2026, 2, 13)]


def test_a_parquet_date_for_none_is_blank_and_an_overrides_far_expiry_is_not(folder):
    row = {"term_id": "T", "starts_on": date(1900, 1, 1), "ends_on": datetime(9999, 12, 31)}
    pq.write_table(pa.Table.from_pylist([row]), folder.path / "terms.parquet")
    assert set(folder.read("terms")[0].values()) == {"T", None}

    header = "model_version,attribute,group_value,approved_by,reason,expires_on"
    folder.save("fairness_overrides.csv", f"{header}\nv,a,g,Dean,Why,2099-12-31\n")
    assert folder.read("fairness_overrides")[0]["expires_on"] == date(2099, 12, 31)
