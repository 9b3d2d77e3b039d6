"""Fresh environments outside the checkout, in which the docs' own commands are run."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.warehouse import REPOSITORY


class Terminal:
    """A new user's shell in one folder. It remembers only an activated environment."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "DBT_", "EWS_", "VIRTUAL_ENV"))
        }
        # Compiling every module of every library would take longer than the tests do.
        self.environment["PIP_COMPILE"] = "0"

    def run(self, commands, *, status=0):
        script = f"if [ -d .venv ]; then . .venv/bin/activate; fi\n{commands}"
        done = subprocess.run(
            ["bash", "-e", "-c", script],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == status, f"{commands}\n{done.stdout}"
        return done.stdout


@pytest.fixture
def terminal(tmp_path):
    # dbt would take this name for Jinja.
    folder = tmp_path / "new {{ user }}"
    folder.mkdir()
    return Terminal(folder)


@pytest.fixture
def repository(tmp_path):
    """Today's working tree, less what git ignores, as a repository with the tag `tested`."""
    folder = tmp_path / "early-warning"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=REPOSITORY, text=True).split("\0"):
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, folder / name)
    Terminal(folder).run(
        "git init -q && git add -A\n"
        "git -c user.name=test -c user.email=test@example.invalid commit -qm Snapshot\n"
        "git tag tested"
    )
    return folder


@pytest.fixture
def blocks():
    """A docs page's code blocks in one language, with its placeholders filled in."""

    def read(page, language, **placeholders):
        text = Path(REPOSITORY, "docs", page).read_text()
        for name, value in placeholders.items():
            text = text.replace(name, str(value))
        return re.findall(rf"^```{language}\n(.*?)^```", text, flags=re.DOTALL | re.MULTILINE)

    return read
