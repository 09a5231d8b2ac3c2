import pytest

from tests.kernel.sim_chip import Fingers, SimChip


@pytest.fixture
def chip():
    with SimChip() as chip:
        yield chip


@pytest.fixture
def fingers(chip):
    with Fingers(chip) as fingers:
        yield fingers
