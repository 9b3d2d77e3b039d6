import pytest
from filelock import FileLock

from support.data import small_settings, two_campuses
from support.platforms import college
from support.warehouse import Warehouse


@pytest.fixture(scope="session", autouse=True)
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

    Warehouse.once = staticmethod(make)
    return make


@pytest.fixture(scope="session")
def demo(once):
    """The default demo, built with its unit tests and every grain test. Copy it to change it."""

    def build(folder):
        run = Warehouse(folder).build(parses=True, self_test=True)
        (folder / "output.txt").write_text(run.output)

    return Warehouse(once("demo", build))


@pytest.fixture
def approved(once, tmp_path):
    """A test's own copy of a small university with an approved model, inputs included."""

    def build(folder):
        Warehouse(folder, small_settings(folder / "data", two_campuses())).build()

    warehouse = Warehouse(once("approved", build)).copy(tmp_path)
    warehouse.settings = small_settings(tmp_path / "data", {})
    return warehouse


@pytest.fixture(scope="session")
def plain_college(once):
    """The features of the platforms' college, from its plain inputs."""

    def build(folder):
        college.write_csv(folder / "data", college.plain_inputs(college.college()))
        settings = college.SETTINGS | {"source": "files", "data_dir": str(folder / "data")}
        Warehouse(folder, settings).build(*college.FEATURES)

    return Warehouse(once("plain_college", build))
