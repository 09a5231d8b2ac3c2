"""Random buttons, noise and faults through every scene. At length: `python -m tests.soak HOURS [SEED]`."""

import gc
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from cabinet.bench.child_processes.common import resident_mb
from cabinet.settings import Settings
from cabinet.settings.build import values_of
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.records.totals import ResetTarget
from cabinet.view.scene_painter import PAGES
from firmware_sim import TYPICAL, WORN, Fault
from tests.virtual_cabinet import CabinetUnderTest

HOUR_MS = 3_600_000
WAY_OUT_SECONDS = 1500  # left alone, any screen gives way to attract mode within this


class Soak:
    """Each cycle has every kind of visitor once, in a random order.

    Most begin wherever the last one left the cabinet. Three begin from attract mode with no wire faulty, so
    that each cycle reaches a demo, a match's results and the service menu, whatever the seed.
    """

    def __init__(self, folder, seed):
        self.folder, self.rng = folder, Random(seed)
        self.cabinet = CabinetUnderTest(seed=seed, size=(400, 240), data_dir=folder, first_start=True)
        self.scenes = Counter([type(self.cabinet.scene).__name__])
        self.rounds = 0  # that ended with a result, since the audits were last reset
        self._scene = self.cabinet.scene
        reset, add_round = self.cabinet.records.reset, self.cabinet.records.add_round

        def counted_round(*arguments, **options):
            self.rounds += 1
            return add_round(*arguments, **options)

        def counted_reset(part):
            self.rounds *= part is not ResetTarget.AUDITS
            reset(part)

        self.cabinet.records.reset, self.cabinet.records.add_round = counted_reset, counted_round

    def run_cycle(self):
        visitors = [self._mash, self._mash, self._play, self._browse_setup, self._break_a_wire]
        visitors += [self._watch_a_demo, self._finish_a_match, self._explore_the_service_menu]
        for visitor in self.rng.sample(visitors, len(visitors)):
            visitor()

    def finish(self):
        """Every finished round and every record is on the disk."""
        records = self.cabinet.records
        boards = records.boards()
        self.cabinet.close()
        audits = records.audits()
        assert audits.rounds == self.rounds
        with RecordsStore(self.folder) as reopened:
            assert reopened.audits() == audits
            assert boards.keys() <= reopened.boards().keys()
            assert reopened.boards() == records.boards()

    def _frame(self, ms):
        cabinet = self.cabinet
        cabinet.stall(ms)
        scene = cabinet.scene
        if scene is not self._scene or self.rng.random() < 0.1:
            cabinet.display.submit(cabinet.paint())
            cabinet.display.present()
        self.scenes[type(scene).__name__] += scene is not self._scene
        self._scene = scene

    def _tap(self, name, gap_ms):
        """A wizard that was worked at random may have moved the button to another pin, or dropped it."""
        pins = {str(button): pin for pin, button in self.cabinet.machine.settings.pins.buttons().items()}
        if name in pins:
            contact = self.rng.choice((TYPICAL, WORN))
            self.cabinet.header.tap(pins[name], hold_us=self.rng.randrange(5_000, 90_000), contact=contact)
        self._frame(gap_ms)

    def _mend_and_wait_for_attract_mode(self):
        for pin in self.cabinet.pins.values():
            self.cabinet.header.set_fault(pin, None)
        for _ in range(WAY_OUT_SECONDS):
            self._frame(1000)
            if self.cabinet.screen == "attract":
                return
        raise AssertionError(f"there is no way out of {self.cabinet.screen}")

    def _restore_settings(self, *sections):
        defaults = values_of(Settings()).items()
        self.cabinet.settings_store.change(
            {key: value for key, value in defaults if key.startswith(sections)}
        )
        self._frame(100)

    def _mash(self, sides=("p1", "p2")):
        names = [name for name in self.cabinet.pins if name.startswith((*sides, "coin", "start"))]
        slowest_ms = self.rng.choice((150, 900))
        for _ in range(self.rng.randrange(10, 120)):
            self._tap(self.rng.choice(names), self.rng.randrange(20, slowest_ms))

    def _make_a_move(self):
        player = f"p{self.rng.choice(sorted(self.cabinet.scene.lineup.humans)) + 1}"
        guess = (f"{player}.hand{self.rng.randint(1, 5)}", f"{player}.{self.rng.choice(('left', 'right'))}")
        for name in self.rng.choice(self.cabinet.moves(player) or [guess]):
            self._tap(name, 150)

    def _play(self):
        side = self.rng.choice(("p1", "p2"))
        for _ in range(self.rng.randrange(100, 500)):
            if self.cabinet.screen == "round":
                self._make_a_move()
            else:
                self._tap(self.rng.choice(("coin", f"{side}.right", f"{side}.right", f"{side}.hand1")), 700)

    def _browse_setup(self):
        for name in ["p2.hand1"] * self.rng.randrange(9) + ["p2.left"]:
            self._tap(name, 300)
        self._mash(("p2",))

    def _break_a_wire(self):
        header, pins = self.cabinet.header, list(self.cabinet.pins.values())
        pin, fault = self.rng.choice(pins), self.rng.choice(list(Fault))
        header.set_noise(self.rng.choice(pins), self.rng.choice((0, 0, 0, 2)))
        header.set_fault(pin, fault)
        if fault is Fault.CHATTERING:  # two thousand edges a second are too slow to keep up for hours
            self._frame(2000)
            header.set_fault(pin, None)

    def _watch_a_demo(self):
        self._mend_and_wait_for_attract_mode()
        for _ in range(self.rng.randrange(60, 200)):
            self._frame(1000)

    def _finish_a_match(self):
        self._mend_and_wait_for_attract_mode()
        self._restore_settings("pins.", "coins.", "match.")
        self._tap(self.rng.choice(("p1.hand1", "p2.hand1")), 300)
        for _ in range(20_000):
            if self.cabinet.screen == "results":
                return
            self._make_a_move() if self.cabinet.screen == "round" else self._frame(1000)
        raise AssertionError(f"the match never reached its results; the screen is {self.cabinet.screen}")

    def _explore_the_service_menu(self):
        """Down some rows and in, since mashing alone seldom gets past the first few."""
        self._mend_and_wait_for_attract_mode()
        self._restore_settings("pins.")
        code = self.rng.choice(("", "", "22"))
        self.cabinet.settings_store.change({"service.code": code})
        for name in ["service", *([*(f"p1.hand{digit}" for digit in code), "p1.right"] if code else [])]:
            self._tap(name, 600)
        for _ in range(self.rng.randint(1, 3)):
            for name in ["p1.hand2"] * self.rng.randrange(11) + ["p1.right"]:
                self._tap(name, 300)
        self._mash(("p1",))


def _blocks():
    gc.collect()
    return sys.getallocatedblocks()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        soak = Soak(Path(scratch), int(sys.argv[2]) if len(sys.argv) > 2 else 1)
        for hour in range(1, int(sys.argv[1]) + 1):
            while soak.cabinet.now_ms < hour * HOUR_MS:
                soak.run_cycle()
            print(f"hour {hour}: {resident_mb():.1f} MB, {_blocks()} Python blocks", flush=True)
        soak.finish()
        print(dict(soak.scenes.most_common()))
        print("Never reached:", {kind.__name__ for kind in PAGES} - set(+soak.scenes) or "none")
