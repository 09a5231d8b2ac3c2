import pytest

from tests.compatibility.programs import common_options


@pytest.fixture
def common(tmp_path):
    """--config, --data-dir and --set, with the sample settings and records."""
    return common_options(tmp_path)
