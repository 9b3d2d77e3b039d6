"""Finds the dbt project, and renders its macros without starting dbt."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import jinja2

PACKAGE = Path(__file__).parents[1]


def project_directory() -> Path:
    """The copy that the wheel carries, or else the checkout that this package is part of."""
    bundled = PACKAGE / "dbt_project"
    return bundled if bundled.is_dir() else PACKAGE.parent.parent


class _Returned(Exception):  # noqa: N818
    """Carries the value of dbt's `return()` out of a macro."""


def _return(value: object) -> None:
    raise _Returned(value)


def _returning(macro: Any) -> Any:
    def call(*arguments: object, **keywords: object) -> object:
        try:
            return macro(*arguments, **keywords)
        except _Returned as returned:
            return returned.args[0]

    return call


@cache
def load_macros(*folders: str) -> SimpleNamespace:
    """The macros in these folders of `macros/`, in DuckDB's dialect.

    They may use `return`, `adapter.dispatch` and `early_warning.<macro>`, and nothing else of dbt.
    """
    macros = SimpleNamespace()

    def dispatch(name: str, _package: str) -> Any:
        return getattr(macros, f"duckdb__{name}", None) or getattr(macros, f"default__{name}")

    environment = jinja2.Environment(extensions=["jinja2.ext.do"])
    environment.globals.update(
        {"return": _return, "early_warning": macros, "adapter": SimpleNamespace(dispatch=dispatch)}
    )
    for folder in folders:
        for path in sorted((project_directory() / "macros" / folder).glob("*.sql")):
            module = environment.from_string(path.read_text(encoding="utf-8")).module
            for name, macro in vars(module).items():
                if isinstance(macro, jinja2.runtime.Macro):
                    setattr(macros, name, _returning(macro))
    return macros
