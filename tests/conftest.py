import gc
import os
import sys
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from tests.virtual_cabinet import CabinetUnderTest

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"  # for the tests that run the real game, which follows the system
# Hundreds of commands are started, and each would compile the game again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_collection_finish():
    gc.freeze()  # or every full collection would search all the modules and tests again


@pytest.fixture(scope="session")
def _homes(tmp_path_factory):
    """Apart from the folders that pytest numbers, since it lists them all to make one more."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def _away_from_home(_homes, monkeypatch):
    """No test reads or writes the settings and records of whoever runs it."""
    home = tempfile.mkdtemp(dir=_homes)
    for name in ("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):  # the last two are for Windows
        monkeypatch.setenv(name, home)
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def new_cabinet():
    """Makes cabinets, and closes them after the test: `new_cabinet({"rules.jokers": True})`."""
    made = []

    def make(*arguments, **options):
        made.append(CabinetUnderTest(*arguments, **options))
        return made[-1]

    yield make
    for cabinet in reversed(made):
        cabinet.close()


@pytest.fixture
def cabinet(new_cabinet):
    return new_cabinet()
