import pytest

from early_warning.cli import main


def test_by_default_it_reads_the_exports_beside_the_database(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EWS_DATABASE", str(demo.database))
    assert main(["report"]) == 0
    assert main(["report", "--exports", str(demo.exports), "--output", "new/again.html"]) == 0
    assert (tmp_path / "report.html").read_bytes() == (tmp_path / "new/again.html").read_bytes()


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("build.json", None, "There are no exports in"),
        ("build.json", "{", "incomplete or damaged"),
        ("ews__drift.parquet", None, "ews__drift.parquet"),
        ("ews__drift.parquet", "half a file", "ews__drift.parquet"),
    ],
)
def test_bad_exports_are_named_and_leave_the_last_report(
    exports, tmp_path, capsys, file, content, message
):
    output = tmp_path / "report.html"
    output.write_text("the last report")
    (exports.folder / file).unlink()
    if content:
        (exports.folder / file).write_text(content)
    assert main(["report", "--exports", str(exports.folder), "--output", str(output)]) == 2
    error = capsys.readouterr().err
    assert message in error
    assert "Run `dbt build`" in error
    assert output.read_text() == "the last report"


@pytest.mark.parametrize(
    ("output", "message"), [(".", "is a folder"), ("build.json/report.html", "Cannot write")]
)
def test_an_unusable_output_is_refused(exports, capsys, output, message):
    folder = exports.folder
    assert main(["report", "--exports", str(folder), "--output", str(folder / output)]) == 2
    assert message in capsys.readouterr().err
