"""The report: one self-contained HTML page, made from a build's Parquet exports."""

from pathlib import Path

import jinja2

from early_warning.errors import EarlyWarningError
from early_warning.report import charts, figures, queries, wording
from early_warning.report.verdict import judge
from early_warning.warehouse.exported import Exports, open_exports
from early_warning.warehouse.exports import replacing

__all__ = ["write_report"]


def write_report(exports: Path, output: Path) -> None:
    """Describe the build that wrote `exports`. A failure leaves an earlier `output` as it was."""
    if output.is_dir():
        raise EarlyWarningError(f"{output} is a folder. Name a file, such as report.html.")
    with open_exports(exports, queries.TABLES) as source:
        page = _render(source)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        with replacing(output) as draft:
            draft.write_text(page, encoding="utf-8")
    except OSError as error:
        raise EarlyWarningError(
            f"Cannot write {output}: {error.strerror}. Choose another place."
        ) from error


def _render(source: Exports) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(wording.FILTERS)
    environment.globals.update(build=source.build, wording=wording, charts=charts)
    overall = {name: source.rows(sql) for name, sql in queries.OVERALL.items()}
    verdict = judge(overall["versions"], overall["alerts"])
    models = figures.models(source, verdict.models)
    return environment.get_template("page.html").render(
        verdict=verdict,
        models=models,
        pooled={model.version["model_version"]: model.pooled for model in models},
        charted=[model for model in models if model.pooled],
        **overall,
    )
