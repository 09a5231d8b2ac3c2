import pytest

from tests.compatibility.programs import common_options


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough: named here too, since release 1.0.0 does not know it")


@pytest.fixture
def common(tmp_path):
    """--config, --data-dir and --set, with the sample settings and records."""
    return common_options(tmp_path)
