"""The rig's fingers, on a virtual cabinet. This tells in a second whether they still fit the game's pages."""

from types import SimpleNamespace

import pytest

from tests.boot import panels, screen
from tests.boot.owner import HOUSE_RULES


class VirtualMachine:
    def __init__(self, cabinet):
        self._cabinet = cabinet
        self._buttons = {pin: button for button, pin in panels.STANDARD.items()}

    def switch(self, moves):
        for pin, closed, wait_s in moves:
            (self._cabinet.press if closed else self._cabinet.release)(self._buttons[pin])
            self._cabinet.advance(ms=1000 * wait_s)

    def list_files(self, _folder, _pattern):
        return ["a replay"] * self._cabinet.audits("rounds")[0]


@pytest.mark.parametrize("late_s", [0, 20])
def test_the_rigs_fingers_play_a_round_and_sign_it_even_if_they_stop_late(new_cabinet, monkeypatch, late_s):
    cabinet = new_cabinet(HOUSE_RULES, fps=5)
    monkeypatch.setattr(screen, "expect", lambda _machine, name: cabinet.wait_for(name))
    monkeypatch.setattr(screen, "stops_showing", lambda *_: cabinet.wait_for("results") or True)
    time = SimpleNamespace(
        sleep=lambda s: cabinet.advance(ms=1000 * s), monotonic=lambda: cabinet.clock() / 1e6
    )
    monkeypatch.setattr(panels, "time", time)
    fingers = panels.Panels(VirtualMachine(cabinet))
    fingers.start_round()
    assert fingers.play()
    fingers.play(seconds=late_s)
    fingers.sign("FBI")
    [win] = [record for record in cabinet.scores()["records"] if record["name"] == "fastest_win"]
    assert win["opponent"] == "human"
    assert win["initials"].endswith("I" if late_s else "FBI")
