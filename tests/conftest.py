import pytest
from filelock import FileLock

from support.warehouse import Warehouse


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """Make something costly in a folder once, however many pytest workers ask for it."""
    root = tmp_path_factory.getbasetemp()
    root = root if worker_id == "master" else root.parent

    def make(name, fill):
        folder, done = root / name, root / f"{name}.done"
        with FileLock(root / f"{name}.lock"):
            if not done.exists():
                folder.mkdir(exist_ok=True)
                fill(folder)
                done.touch()
        return folder

    return make


@pytest.fixture(scope="session")
def demo(once):
    """The default demo, built with its unit tests and internal grain tests. Copy it to change it."""

    def build(folder):
        (folder / "output.txt").write_text(Warehouse(folder).build(self_test=True).output)

    return Warehouse(once("demo", build))
