from tests.soak import Soak


def test_random_buttons_noise_and_faults_break_nothing_and_lose_no_record(tmp_path):
    soak = Soak(tmp_path, seed=3)
    soak.run(hours=0.1)
    soak.finish()
    assert soak.rounds
    assert {name for name, count in soak.scenes.items() if count} >= {
        "Demo",
        "Setup",
        "Round",
        "Results",
        "Menu",
    }
