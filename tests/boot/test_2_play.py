"""The wizard, a round and a record, all through the GPIO lines, with no sound setting touched."""

import json
import time

import pytest

from tests.boot import owner, screen
from tests.boot.panels import BUTTONS, JUMBLED, KEYS
from tests.boot.sound import Recorder

pytestmark = pytest.mark.boot


def test_a_cabinet_is_wired_played_and_signed_on_its_pins_and_is_heard(stages, boot):
    machine = boot(stages.installed())
    recorder = Recorder(machine.sound_file)
    panels = owner.wire(machine)
    time.sleep(5)
    wizard = recorder.take()
    time.sleep(5)
    attract_mode = recorder.take()

    panels.start_round()
    assert not panels.play(seconds=12)
    machine.keep(machine.photograph(), "round")
    picks = {seat: _picking_cards(panels, recorder, seat) for seat in ("p1", "p2")}
    assert panels.play()
    the_round = recorder.take()
    panels.sign("FBI")

    owner.stop_game(machine)
    assert "underrun" not in machine.run("journalctl --boot --unit speed-cabinet")
    pins = json.loads(owner.in_clone(machine, "./run config show --json"))["pins"]
    saved = [*pins["p1_hand"], *pins["p1_piles"], *pins["p2_hand"], *pins["p2_piles"]]
    assert [*saved, pins["start"], pins["coin"], pins["service"]] == [JUMBLED[name] for name in BUTTONS]
    scores = owner.scores(machine)
    [win] = [record for record in scores["records"] if record["name"] == "fastest_win"]
    assert (win["initials"][-1], win["opponent"]) == ("I", "human")
    assert scores["audits"]["rounds"] == 1
    owner.in_clone(machine, f"./run replay --check ~/.local/share/speed-cabinet/replays/{win['replay']}")

    for name, clip in {"wizard": wizard, "attract": attract_mode, "round": the_round, **picks}.items():
        print(f"{name}: {clip}")
    assert wizard.audible_s > 0.3
    assert len(attract_mode.samples) > 0
    assert attract_mode.audible_s == 0
    assert the_round.audible_s > 2
    assert 0.05 < the_round.peak < 0.99
    assert the_round.share_between(20, 6000) > 0.9
    assert picks["p1"].left_minus_right > 0 > picks["p2"].left_minus_right


def _picking_cards(panels, recorder, seat):
    screen.wait_for_frames(panels.machine, 3)  # for the last sounds to be played
    time.sleep(1)
    recorder.take()
    panels.tap(*(f"{seat}.{key}" for key in KEYS[:5] * 2), gap_s=0.15)
    screen.wait_for_frames(panels.machine, 3)
    time.sleep(1)
    return recorder.take()
