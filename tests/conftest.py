import gc
import os
import sys
import time

import pytest
from hypothesis import settings

from regretlab_tui.cli import main
from tests.days import Calendar

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the cores are taken by pytest's own workers
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every module
    gc.set_threshold(50_000, 10, 10)


def pytest_sessionfinish():
    gc.freeze()  # pytest's closing collections can outlast the time xdist gives a worker to exit


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own data folder, and the same colours whatever the shell has set."""
    folder = tmp_path / "home"
    monkeypatch.setenv("REGRETLAB_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture
def calendar():
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be changed here")
    with pytest.MonkeyPatch.context() as patch:
        yield Calendar(patch)
    time.tzset()


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def regretlab(monkeypatch, capsys):
    """Run a command line in this process. Returns its exit code, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["regretlab", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run
