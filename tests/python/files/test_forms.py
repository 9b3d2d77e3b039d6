"""Each way of saving a table gives the clean file's result."""

import gzip
import io
from datetime import date
from zipfile import ZipFile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

HEADER = "student_id,module_id,term_id,programme_id,enrolled_on,final_mark\n"
FIRST, SECOND = "007,M1,2025,Économie,2025-09-25,59.6\n", "008,M1,2025,NA,2025-09-01,\n"
CLEAN = HEADER + FIRST + SECOND
NAMES = HEADER.strip().split(",")
ROWS = [
    ["007", "M1", "2025", "Économie", date(2025, 9, 25), 59.6],
    ["008", "M1", "2025", "NA", date(2025, 9, 1), None],
]
NO_PROBLEM = dict.fromkeys(["read_problem", "read_problem_column", "read_problem_fix"])
EXPECTED = [dict(zip(NAMES, row, strict=True)) | NO_PROBLEM for row in ROWS]

FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "decimal commas": CLEAN.replace(",", ";").replace("59.6", "59,6"),
    "quoted decimal commas": CLEAN.replace("59.6", '"59,6"'),
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line endings": CLEAN.replace("\n", "\r\n", 1),
    "a stray CR": CLEAN.replace("59.6\n", "59.6\r"),
    "doubled CRs": CLEAN.replace("\n", "\r\r\n"),
    "no last line ending": CLEAN.rstrip(),
    "other headers": "Student ID,moduleId, TERM_ID ,Programme-Id,Enrolled on,Final mark (%)\n"
    + FIRST
    + SECOND,
    "title": 'Enrolments, by student_id\n"Run on\n1 May"\n\n' + CLEAN,
    "title and blank line": "Enrolments\n\n" + CLEAN,
    "title, CRLF and a mark": ("\ufeffEnrolments\n\n" + CLEAN).replace("\n", "\r\n"),
    "empty rows": HEADER + "\n" + FIRST + ",,,,,\n \n" + SECOND + "\n\n",
    "rows of delimiters": HEADER + FIRST + ",,,,,\n" + SECOND + "  \n",
    "percent signs": CLEAN.replace("59.6", "59.6 %"),
    "padding": CLEAN.replace(",", " ,\u00a0"),
    "padded quotes": CLEAN.replace("Économie", '  "Économie"'),
    "protected zeros": CLEAN.replace("007", '="007"'),
    "decomposed accents": CLEAN.replace("É", "E\u0301"),
    "day-first dates": CLEAN.replace("2025-09-25", "25/09/25").replace("2025-09-01", "1/9/25"),
    "month-first dates": CLEAN.replace("2025-09-25", "9/25/25").replace("2025-09-01", "9/1/25"),
    "spelled blank": HEADER + FIRST + SECOND.replace(",\n", ",NA\n"),
    "trailing delimiters": HEADER + (FIRST + SECOND).replace("\n", ",\n"),
    "unnamed notes": HEADER.replace("\n", ",\n") + (FIRST + SECOND).replace("\n", ',"a\nb"\n'),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_as_the_clean_file(folder, form):
    folder.save("enrolments.csv", FORMS[form])
    assert folder.read("enrolments") == EXPECTED


@pytest.mark.parametrize("form", FORMS)
def test_so_does_a_large_one(folder, large, form):
    folder.save("enrolments.csv", FORMS[form])
    assert folder.read("enrolments") == EXPECTED


@pytest.mark.parametrize("name", ["enrolments.csv.gz", "Enrolments.GZ"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("is_large", [False, True])
def test_gzip(folder, name, encoding, is_large, request):
    if is_large:
        request.getfixturevalue("large")
    folder.save(name, gzip.compress(CLEAN.encode(encoding)))
    assert folder.read("enrolments") == EXPECTED


def test_parquet_with_other_types(folder):
    columns = dict(zip(NAMES, zip(*ROWS, strict=True), strict=True))
    columns["term_id"] = [2025.0, 2025.0]
    columns["final_mark"] = pa.array([59.6, float("nan")], pa.float32())
    pq.write_table(pa.table(columns), folder.path / "enrolments.parquet")
    assert folder.read("enrolments") == EXPECTED


def test_a_workbook_reads_as_its_author_sees_it(folder):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes on this export"])
    sheet = workbook.create_sheet("Data")
    for row in [["Enrolments"], [], NAMES, [7, "M1", 2025, *ROWS[0][3:5], 0.596], [], ROWS[1]]:
        sheet.append(row)
    sheet["A4"].number_format, sheet["F4"].number_format = "000", "0.0%"
    workbook.save(folder.path / "enrolments.xlsx")
    assert folder.read("enrolments") == EXPECTED

    sheet["F6"] = "#DIV/0!"
    workbook.save(folder.path / "enrolments.xlsx")
    assert folder.problems("enrolments")[0].startswith("enrolments.xlsx, row 6: final_mark is '#")

    workbook.copy_worksheet(sheet)
    workbook.save(folder.path / "enrolments.xlsx")
    assert "on the sheets Data and Data Copy" in folder.problems("enrolments")[0]


def save_edited(workbook, folder, replacements):
    workbook.save(usual := io.BytesIO())
    with ZipFile(usual) as source, ZipFile(folder.path / "enrolments.xlsx", "w") as edited:
        for name in source.namelist():
            xml = source.read(name).decode()
            for old, new in replacements.items():
                xml = xml.replace(old, new)
            edited.writestr(name, xml)


@pytest.mark.parametrize(
    ("saved", "is_calculated", "mark", "is_a_problem"),
    [
        ("><f>1+1</f><v>2</v>", False, 2, False),
        ("><f>1-1</f><v>0</v>", True, 0, False),
        (' t="str"><f>""</f><v></v>', True, None, False),
        ("><f>1+1</f><v/>", True, None, True),
        ("><f>1+1</f><v>0</v>", False, None, True),
    ],
)
def test_a_formula_needs_a_saved_value(folder, saved, is_calculated, mark, is_a_problem):
    workbook = openpyxl.Workbook()
    workbook.calculation.fullCalcOnLoad = not is_calculated
    workbook.active.append(NAMES)
    workbook.active.append([*ROWS[0][:5], 12345])
    save_edited(workbook, folder, {' t="n"><v>12345</v>': saved})
    [row] = folder.read("enrolments")
    assert (row["final_mark"], row["student_id"]) == (mark, "007")
    assert ("has no saved value" in str(row["read_problem_fix"])) == is_a_problem


@pytest.mark.parametrize("cell", ["=A1", "#REF!"])
@pytest.mark.parametrize("name", ["student_id", "programme_id"])
def test_a_broken_formula_is_not_text(folder, name, cell):
    workbook = openpyxl.Workbook()
    workbook.active.append(NAMES)
    workbook.active.append(ROWS[0])
    workbook.active.cell(2, NAMES.index(name) + 1, cell)
    workbook.save(folder.path / "enrolments.xlsx")
    [row] = folder.read("enrolments")
    assert (row[name], row["read_problem_column"]) == (None, name)


def test_a_strict_workbook(folder):
    workbook = openpyxl.Workbook(iso_dates=True)
    for row in [NAMES, *ROWS]:
        workbook.active.append(row)
    addresses = {
        f"schemas.openxmlformats.org/{part}/2006/": f"purl.oclc.org/ooxml/{part}/"
        for part in ("spreadsheetml", "officeDocument")
    }
    save_edited(workbook, folder, addresses)
    assert folder.read("enrolments") == EXPECTED


@pytest.mark.parametrize("prefix", ["enrolments_", "enrolments/"])
def test_parts_may_differ_in_format_and_column_order(folder, prefix):
    folder.save(f"{prefix}1.tsv", (HEADER + FIRST).replace(",", "\t"))
    second = pa.Table.from_pylist([dict(zip(NAMES[4::-1], ROWS[1][4::-1], strict=True))])
    pq.write_table(second, folder.path / f"{prefix}2.parquet")
    assert folder.read("enrolments") == EXPECTED


def test_students_keep_their_other_columns(folder):
    folder.save(
        "students.csv", ',Student ID,First Generation,ageBand,Sex\n0,NA, None ,"<21",NULL\n'
    )
    attributes = {"first_generation": "None", "age_band": "<21", "gender": None}
    rows = folder.read("students", columns={"students": {"gender": "Sex"}})
    assert rows == [{"student_id": "NA"} | attributes | NO_PROBLEM]


@pytest.mark.parametrize("cell", [" M 1", "M 1 ", '"M 1 "', "M 1\t", '="M 1"', "M 1\u00a0"])
def test_one_untidy_cell_in_a_large_file_is_trimmed(folder, large, cell):
    folder.save("enrolments.csv", f"student_id,module_id,term_id\n1,M 1,T\n2,{cell},T\n")
    assert [row["module_id"] for row in folder.read("enrolments")] == ["M 1", "M 1"]
