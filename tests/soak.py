"""Random buttons, noise and faults through every scene. At length: `python -m tests.soak HOURS [SEED]`."""

import gc
import sys
import tempfile
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from random import Random

from cabinet.clock import MS, SECOND
from cabinet.round.snapshot import Phase
from cabinet.rules.cards import Zone
from cabinet.settings.pins import PinSettings
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.records.totals import ResetTarget
from firmware_sim import TYPICAL, WORN, Fault
from tests.arcade import Arcade

HOUR_US = 3600 * SECOND
WAY_OUT_SECONDS = 1500  # left alone, any screen gives way to attract mode within this


class Soak:
    def __init__(self, folder, seed):
        self.folder, self.rng = folder, Random(seed)
        self.cabinet = Arcade(
            seed=seed, fps=4, size=(400, 240), records=RecordsStore(folder), first_start=True
        )
        self.scenes = Counter([self.cabinet.showing])
        self.rounds = 0  # that ended with a result, since the audits were last reset
        self._scene = self.cabinet.scene
        self._counted = None
        reset = self.cabinet.records.reset

        def counted_reset(part):
            self.rounds *= part is not ResetTarget.AUDITS
            reset(part)

        self.cabinet.records.reset = counted_reset

    def run(self, hours):
        until_us = self.cabinet.clock() + hours * HOUR_US
        moods = [
            self._mash,
            self._mash,
            self._play,
            self._play,
            self._service,
            self._choose,
            self._leave,
            self._fault,
        ]
        while self.cabinet.clock() < until_us:
            for mood in self.rng.sample(moods, len(moods)):
                mood()

    def finish(self):
        """Every finished round and every record is on the disk."""
        records = self.cabinet.records
        audits, boards = records.audits(), records.boards()
        self.cabinet.close()
        assert audits.rounds == self.rounds
        with RecordsStore(self.folder) as reopened:
            assert reopened.audits() == audits
            assert boards.keys() <= reopened.boards().keys()
            assert reopened.boards() == records.boards()

    def _frame(self, us):
        cabinet = self.cabinet
        cabinet.frame(us)
        scene = cabinet.scene
        if scene is not self._scene or self.rng.random() < 0.1:
            cabinet.screen.submit(cabinet.paint())
            cabinet.screen.present()
        self.scenes[cabinet.showing] += scene is not self._scene
        self._scene = scene
        if cabinet.showing == "Round" and scene.result and scene is not self._counted:
            self.rounds, self._counted = self.rounds + 1, scene

    def _tap(self, name, gap_us):
        pins = {str(button): pin for pin, button in self.cabinet.store.settings.pins.buttons().items()}
        if name in pins:
            contact = self.rng.choice((TYPICAL, WORN))
            self.cabinet.header.tap(pins[name], hold_us=self.rng.randrange(5, 90) * MS, contact=contact)
        self._frame(gap_us)

    def _mash(self, sides=("p1", "p2")):
        names = [name for name in self.cabinet.pins if name.startswith((*sides, "coin", "start"))]
        slowest_ms = self.rng.choice((150, 900))
        for _ in range(self.rng.randrange(10, 120)):
            self._tap(self.rng.choice(names), self.rng.randrange(20, slowest_ms) * MS)

    def _play(self):
        cabinet, side = self.cabinet, self.rng.choice(("p1", "p2"))
        for _ in range(self.rng.randrange(100, 500)):
            if cabinet.showing != "Round":
                self._tap(
                    self.rng.choice(("coin", f"{side}.right", f"{side}.right", f"{side}.hand1")), 700 * MS
                )
                continue
            seat = self.rng.choice(sorted(cabinet.scene.lineup.humans))
            hands = cabinet.table.phase is Phase.PLAY and any(
                p.zone is Zone.HAND for p in cabinet.table.piles
            )
            blind = [
                f"p{seat + 1}.hand{self.rng.randint(1, 5)}",
                f"p{seat + 1}.{self.rng.choice(('left', 'right'))}",
            ]
            for name in ((hands and cabinet.plays(seat)) or [blind])[0]:
                self._tap(name, 150 * MS)

    def _service(self):
        """Down some rows and in, since mashing alone seldom gets past the first few."""
        if (
            not self.cabinet.director.in_operator_flow
        ):  # a wizard worked at random may have lost the service button
            self.cabinet.store.change({f"pins.{name}": pins for name, pins in asdict(PinSettings()).items()})
            self._frame(SECOND)
        self._tap("service", 600 * MS)
        for _ in range(self.rng.randint(1, 3)):
            for name in ["p1.hand2"] * self.rng.randrange(11) + ["p1.right"]:
                self._tap(name, 300 * MS)
        self._mash(("p1",))
        self.cabinet.store.change({"service.code": "22" if self.rng.random() < 0.15 else ""})  # for next time

    def _choose(self):
        for name in ["p2.hand1"] * self.rng.randrange(9) + ["p2.left"]:
            self._tap(name, 300 * MS)
        self._mash(("p2",))

    def _leave(self):
        for pin in self.cabinet.pins.values():
            self.cabinet.header.set_fault(pin, None)
        for _ in range(WAY_OUT_SECONDS):
            self._frame(SECOND)
            if self.cabinet.scene.attracting and self.rng.random() < 0.01:
                return
        assert self.cabinet.scene.attracting, f"there is no way out of {self.cabinet.showing}"

    def _fault(self):
        header, pin = self.cabinet.header, self.rng.choice(list(self.cabinet.pins.values()))
        fault = self.rng.choice(list(Fault))
        header.set_noise(self.rng.choice(list(self.cabinet.pins.values())), self.rng.choice((0, 0, 0, 2)))
        header.set_fault(pin, fault)
        if fault is Fault.CHATTERING:  # two thousand edges a second are too slow to keep up for hours
            self._frame(2 * SECOND)
            header.set_fault(pin, None)


def _blocks():
    gc.collect()
    return sys.getallocatedblocks()


if __name__ == "__main__":
    from cabinet.bench.child_processes.common import resident_mb
    from cabinet.view.painters import PAGES

    with tempfile.TemporaryDirectory() as scratch:
        soak = Soak(Path(scratch), int(sys.argv[2]) if len(sys.argv) > 2 else 1)
        for hour in range(int(sys.argv[1])):
            soak.run(1)
            print(f"hour {hour + 1}: {resident_mb():.1f} MB, {_blocks()} Python blocks", flush=True)
        soak.finish()
        print(dict(soak.scenes.most_common()))
        print("Never reached:", {kind.__name__ for kind in PAGES} - set(+soak.scenes) or "none")
