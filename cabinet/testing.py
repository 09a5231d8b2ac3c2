"""The whole cabinet on a virtual clock, for tests. docs/simulator.md is its manual.

For example:

    with VirtualCabinet({"coins.free_play": False}, seed=1) as cabinet:
        for button in ("coin", "p1.hand3", "p1.right"):
            cabinet.tap(button)
            cabinet.advance(ms=300)
        assert cabinet.scores()["audits"]["credits_spent"] == 1
"""

import json
import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from cabinet.assemble import Parts, open_engine
from cabinet.clock import SECOND, VirtualClock
from cabinet.errors import BadInput
from cabinet.frame_pacer import FRAME_US
from cabinet.panel import LAMPS, MARQUEE, Button
from cabinet.round.log import table_as_json
from cabinet.settings.build import build, parse_all
from cabinet.settings.screen_size import SIDES_PX, SIZE_LIMITS
from cabinet.storage.records import export
from cabinet.storage.settings.store import SettingsStore
from cabinet.view.screenshot import save_screenshot
from firmware_sim import VirtualHeader
from firmware_sim._lamp_chip import LampBoard
from firmware_sim._named_buttons import NamedButtons, duration_us

__all__ = ["VirtualCabinet"]

_BOOT_US = 1 * SECOND  # a real machine's clock is never at zero when the game starts
_SEATS = {"p1": 0, "p2": 1}


class VirtualCabinet(NamedButtons):
    """A full-screen cabinet on simulated pins and lamps, in attract mode.

    `settings` maps dotted keys to values. Records and replays are saved in `data_dir`, if it is given, and no
    other file is touched. It needs no display and never sleeps. The same `seed` and calls give the same game.
    `press`, `release`, `tap`, `spike`, `set_fault` and `now_ms` are as on `firmware_sim.Panels`.
    """

    def __init__(
        self,
        settings: Mapping[str, object] | None = None,
        *,
        seed: int = 0,
        data_dir: str | os.PathLike[str] | None = None,
        size: tuple[int, int] = (800, 480),
    ) -> None:
        try:
            chosen = build(parse_all(settings or {}))
        except BadInput as error:
            raise ValueError(str(error)) from None
        if len(size) != 2 or not all(isinstance(side, int) and side in SIDES_PX for side in size):
            raise ValueError(f"size must be {SIZE_LIMITS}, such as (800, 480), not {size!r}.")
        self._size = size
        clock = VirtualClock(_BOOT_US)
        super().__init__(VirtualHeader(clock, seed), clock, chosen.pins.buttons())
        self._frame_us = FRAME_US
        self._closed = False
        self._stack = ExitStack()
        self._lamp_board = LampBoard()
        parts = Parts(
            self._stack.enter_context(SettingsStore.in_memory(chosen)),
            self._header,
            "fullscreen",
            data_folder=None if data_dir is None else Path(data_dir),
            seed=seed,
            clock=clock,
            shut_down=lambda: None,  # a test must never switch off the computer that runs it
            lamp_board=self._lamp_board,
        )
        self._start(parts)

    def _start(self, parts: Parts) -> None:
        self._engine = self._stack.enter_context(open_engine(parts))
        self._director = self._engine.director

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop cleanly, saving whatever is still to be saved. Leaving a `with` block does this."""
        self._closed = True
        self._stack.close()

    def advance(self, ms: float) -> None:
        """Let time pass, frame by frame. An exception in a scene is raised here."""
        if self._closed:
            raise ValueError("This cabinet is closed. Make a new VirtualCabinet.")
        until_us = self._clock.now_us + duration_us("ms", ms)
        while True:
            self._clock.now_us = min(self._clock.now_us + self._frame_us, until_us)
            failures = self._director.failures
            self._engine.step()
            if self._director.failures > failures and self._director.last_failure:
                raise self._director.last_failure
            if self._clock.now_us == until_us:
                return

    @property
    def screen(self) -> str:
        """What is showing, such as "attract", "setup", "round", "paused", "results" or "service"."""
        return self._director.scene.screen_name

    @property
    def labels(self) -> dict[str, str]:
        """The word now drawn over each button that has one, such as {"p1.right": "Play"}."""
        return {str(button): label for button, label in self._director.describe().labels.items()}

    @property
    def lamps(self) -> dict[str, float]:
        """The brightness, from 0 to 1, of the lamp in each panel button and the start button."""
        levels = zip(LAMPS, self._lamp_board.levels(), strict=True)
        return {str(lamp): level for lamp, level in levels if lamp != MARQUEE}

    @property
    def marquee(self) -> float:
        """The marquee's brightness, from 0 to 1."""
        return self._lamp_board.levels()[LAMPS.index(MARQUEE)]

    @property
    def notices(self) -> list[str]:
        """What the owner is being told is wrong."""
        return self._director.machine.notices()

    @property
    def table(self) -> dict[str, list[Any]] | None:
        """Every card, as in `selfplay --log`, from "Go!" to the end of a round of a match; else None."""
        table = self._director.scene.table_in_play
        if table is None or table.result or table.snapshot().go_us is None:
            return None
        return table_as_json(table.snapshot())

    def moves(self, player: str) -> list[tuple[str, ...]]:
        """What "p1" or "p2" could do with their cards now, each as the buttons to tap in order."""
        if player not in _SEATS:
            raise ValueError(f'There is no player {player!r}. Use "p1" or "p2".')
        seat = _SEATS[player]
        moves = self._director.scene.moves(seat)
        return [tuple(str(Button(seat, key)) for key in keys) for keys in moves]

    def scores(self) -> dict[str, Any]:
        """The records and audits, as `scores --json` prints them, once every pending save is done."""
        records = self._director.machine.records
        if not self._closed:
            records.flush()
        scores: dict[str, Any] = json.loads(json.dumps(export.as_json(records.totals)))
        return scores

    def screenshot(self, path: str | os.PathLike[str]) -> None:
        """Save the screen as a PNG. A card that would be in the air is shown where it lands."""
        save_screenshot(self._director.describe(), self._size, Path(path))
