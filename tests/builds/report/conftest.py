import shutil

import pytest

from support.report import EditedExports


@pytest.fixture
def exports(demo, tmp_path):
    """A copy of the demo's exports, under a name that neither SQL nor a glob may interpret."""
    return EditedExports(shutil.copytree(demo.exports, tmp_path / "dean's [own] exports"))
