"""The plug is pulled again and again, on one card."""

import contextlib
import itertools
import random
import threading
import time

import pytest

from tests.boot import owner
from tests.boot.console import Console
from tests.boot.lines import Closed
from tests.boot.panels import Panels

pytestmark = pytest.mark.boot

_BOARD_SIZE = 5


class Cabinet:
    """Keeps account of what the cabinet has confirmed, and so must still have after a cut."""

    def __init__(self, machine, rng):
        self.machine, self.panels, self.rng = machine, Panels(machine), rng
        self.records, self.rounds = [], 0
        self.coins = range(1)  # the fewest and the most that it may have counted
        self.volumes = {70}  # the last that was confirmed, and any that was on its way

    def check(self):
        """What has come through a cut counts as confirmed from then on."""
        owner.wait_for_game(self.machine)
        self.console = Console(self.machine).connect()
        status, now = self.console.ask("status"), self.console.ask("export json")
        assert (status["failures"], status["notices"]) == (0, [])
        assert [record for record in self.records if _is_lost(record, now["records"])] == []
        assert now["audits"]["rounds"] >= self.rounds
        coins, volume = now["audits"]["coins_ever"], self.console.ask("get sound.volume")["sound.volume"]
        assert coins in self.coins
        assert volume in self.volumes
        self.records, self.rounds = now["records"], now["audits"]["rounds"]
        self.coins, self.volumes = range(coins, coins + 1), {volume}

    def after_signing(self):
        self.panels.start_round()
        assert self.panels.play()
        self.panels.sign("CUB")
        time.sleep(2)  # as long as the manual asks for
        confirmed = self.console.ask("export json")
        assert confirmed["audits"]["rounds"] == self.rounds + 1
        assert "B" in [record["initials"][-1] for record in confirmed["records"]]
        self.records, self.rounds = confirmed["records"], confirmed["audits"]["rounds"]

    def as_a_round_is_saved(self):
        self.panels.start_round()
        assert self.panels.play()
        time.sleep(self.rng.uniform(0, 0.3))

    def in_play(self):
        self.panels.start_round()
        with self._cut_after(self.rng.uniform(9, 15)):
            self.panels.play()

    def as_coins_and_settings_are_saved(self):
        self.panels.open_service_menu()  # a still page, so that the machine spends its time on saving
        with self._cut_after(self.rng.uniform(2, 6)):
            for volume in itertools.cycle(range(71, 100)):
                self.coins = range(self.coins.start, self.coins.stop + 1)
                self.panels.tap("coin", gap_s=0)
                self.volumes.add(volume)
                self.console.ask(f"set sound.volume={volume}")
                self.volumes = {volume}

    @contextlib.contextmanager
    def _cut_after(self, seconds):
        plug = threading.Timer(seconds, self.machine.cut_power)
        plug.start()
        try:
            with contextlib.suppress(Closed):
                yield
        finally:
            plug.join()


def _is_lost(record, records):
    """A record may change its place, and be pushed off a full board by better ones."""
    board = [one for one in records if all(one[key] == record[key] for key in ("name", "preset", "opponent"))]
    if any(one | {"place": record["place"]} == record for one in board):
        return False
    sign = 1 if record["unit"] == "us" else -1
    return sum(sign * one["value"] < sign * record["value"] for one in board) < _BOARD_SIZE


def test_the_game_comes_back_from_each_power_cut_with_all_that_it_confirmed(stages, boot, options):
    machine = boot(stages.with_console())
    cabinet = Cabinet(machine, random.Random())
    brief = [cabinet.as_coins_and_settings_are_saved, cabinet.in_play] * 2
    moments = itertools.cycle([cabinet.after_signing, *brief, cabinet.as_a_round_is_saved, *brief])
    cabinet.check()
    cabinet.panels.open_service_menu()  # which gets past the wizard's offer
    cabinet.panels.tap("service")
    for number, moment in zip(range(1, options.cuts + 1), moments, strict=False):
        moment()
        machine.cut_power()
        machine.power_on()
        cabinet.check()
        kept = f"{len(cabinet.records)} records, {cabinet.rounds} rounds, {cabinet.coins.start} coins"
        print(f"Cut {number}, {moment.__name__.replace('_', ' ')}: back with {kept}.")
    cabinet.panels.open_service_menu()
    assert machine.list_files("~/.local/share/speed-cabinet", "damaged-*") == []
    assert {record["replay"] for record in cabinet.records} <= set(
        machine.list_files("~/.local/share/speed-cabinet/replays", "*")
    )
