import pytest

from tests.soak import Soak


@pytest.mark.parametrize("seed", range(3))
def test_random_buttons_noise_and_faults_break_nothing_and_lose_no_record(tmp_path, seed):
    soak = Soak(tmp_path, seed)
    soak.run_cycle()
    soak.finish()

    assert soak.rounds
    assert set(+soak.scenes) >= {"Demo", "Setup", "Round", "Results", "Menu"}
