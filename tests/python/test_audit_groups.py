"""From the values in a column to the groups that are audited."""

from collections import Counter

import duckdb
import pandas as pd
import pytest

from early_warning.warehouse.project import load_macros

MACROS = load_macros("dialects", "audit")
REFUSED = None


def groups(values, column="g", *, ids=None, min_cell_size=10):
    """How many rows each group has. The rows of a refused column have no group."""
    given = pd.DataFrame({"member": ids or range(len(values)), column: values})
    sql = MACROS.ews_group_values("given", "member", [column], min_cell_size=min_cell_size)
    with duckdb.connect() as connection:
        connection.register("given", given)
        rows = connection.sql(f"select group_value, is_refused from ({sql})").fetchall()
    assert all((group is None) == is_refused for group, is_refused in rows)
    return Counter(group for group, _ in rows)


@pytest.mark.parametrize(
    "spellings",
    [
        [["Yes", " YES", "yes\t", "Y", "1", "1.0", "TRUE", "t"], ["No", "n", "0", "0.0", "F"]],
        [["Y", "1"], ["N", "0"], ["U"], ["9"]],
        [["Female", "F"], ["Male", "m"], ["N"], ["T"], ["1"], ["0"]],
        [["Asian; White", "White;Asian", "white | asian", "White, Asian"], ["Asian"], ["White"]],
        [["Part-time", "part time", "PART_TIME"], ["Full-time"]],
        [["2", "2.0", "02"], ["-2"], ["2.5"], ["25"]],
        [["A"], ["A-"], ["A+"]],
        [["unknown", "Unknown", "", "  ", None], ["a"]],
    ],
)
def test_spellings_of_one_answer_merge_under_the_commonest_and_no_others_do(spellings):
    values = [value for same in spellings for value in [same[0], *same]] * 10
    assert groups(values) == {same[0]: 10 * (len(same) + 1) for same in spellings}


@pytest.mark.parametrize("column", ["age", "Age at enrollment", "student_age"])
def test_ages_go_into_fixed_bands(column):
    bands = {"0 to 20": 30, "21 to 24": 40, "25 to 29": 50, "30 to 39": 100, "40 and over": 200}
    ages = [*map(str, range(18, 60)), "declined", None] * 10
    assert groups(ages, column) == bands | {"declined": 10, "unknown": 10}


def test_other_quantities_go_into_fifths_beside_any_number_that_many_share():
    fifths = ["1st fifth (lowest)", "2nd fifth", "3rd fifth", "4th fifth", "5th fifth (highest)"]
    assert groups([n / 7 for n in range(1000)], "distance") == dict.fromkeys(fifths, 200)
    grants = [0] * 400 + list(range(1, 61)) * 10
    assert groups(grants, "grant") == {"0": 400} | dict.fromkeys(fifths[2:], 200)


@pytest.mark.parametrize(
    ("column", "distinct"), [("age_band", 5), ("decile", 10), ("ethnicity", 40), ("Course", 40)]
)
def test_codes_are_not_banded(column, distinct):
    assert groups([*range(distinct)] * 10, column) == {str(code): 10 for code in range(distinct)}


def test_a_value_that_few_people_have_is_not_named():
    values = ["a"] * 100 + ["b"] * 9 + ["B"] + ["c"] * 9 + ["d", None]
    assert groups(values) == {"a": 100, "b": 10, "small groups": 10, "unknown": 1}
    assert groups(values, min_cell_size=11) == {"a": 100, "small groups": 20, "unknown": 1}


def test_people_are_counted_and_not_their_rows_or_spellings():
    ids = [*range(100), *[100, 101, 102, 103, 104] * 4]
    assert groups(["a"] * 100 + ["b", "B"] * 10, ids=ids) == {"a": 100, "small groups": 20}


@pytest.mark.parametrize(
    ("column", "values"),
    [
        *[(name, ["a", "b"] * 100) for name in ("Last Name", "student_email", "date-of-birth")],
        *[(name, ["a"] + [None] * 99) for name in ("Notes", "Guardian email", "tutor_comments")],
        ("misc", ["Bereaved", "In hospital", "Evicted"] + [None] * 97),
        ("tutor", ["a@example.edu", "b@example.edu"] * 100),
        ("number", list(range(200))),
        ("code", list(range(400)) * 5),
        ("street", [f"s{number}" for number in range(251)] * 100),
    ],
)
def test_names_ids_and_free_text_are_refused(column, values):
    assert groups(values, column) == {REFUSED: len(values)}


@pytest.mark.parametrize(
    ("column", "values"),
    [
        *[(name, ["a", "b"] * 100) for name in ("ethnicity_id", "campus_name", "has_email")],
        ("nationality", list(range(150)) * 13),
        ("gender", ["female", "male"] * 1000 + [f"in my words {n}" for n in range(300)]),
        ("gender", ["female", "male"] * 100 + ["a@example.edu"]),
    ],
)
def test_a_real_attribute_is_not_refused_for_its_name_or_its_odd_values(column, values):
    assert groups(values, column)[str(values[0])] >= 13
