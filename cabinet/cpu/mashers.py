"""Computer players that press buttons without looking at the cards, to show that the lockout beats them."""

from random import Random
from typing import NamedTuple

from cabinet.clock import MS
from cabinet.cpu.button_presser import ButtonPresser
from cabinet.cpu.visible_table import VisibleTable
from cabinet.panel import PILE_KEYS, Change, Key
from cabinet.round.referee import NEVER

TRY_US = 125 * MS
JITTER_US = 15 * MS
TAP_US = 30 * MS
FINGER_GAP_US = 2 * MS
TRIES_PER_HOLD = 5


class MashStyle(NamedTuple):
    """One way of mashing the buttons."""

    piles_held: int  # pile buttons kept down; with none, it taps one after each card
    sweeps: bool = False  # it taps the hand buttons in order, and not at random
    palms: bool = False  # it hits all the hand buttons at once


MASHERS = {
    "masher": MashStyle(piles_held=0),
    "masher-sweep": MashStyle(piles_held=1, sweeps=True),
    "masher-both": MashStyle(piles_held=2),
    "masher-palm": MashStyle(piles_held=1, palms=True),
}


class Masher(ButtonPresser):
    """Tries a card about every `TRY_US`, in the given style."""

    def __init__(self, visible: VisibleTable, rng: Random, style: MashStyle) -> None:
        super().__init__(visible, rng)
        self._style = style
        self._held: list[Key] = []
        self._tries = 0

    def observe(self, now_us: int) -> None:
        if self._wake_us == NEVER and self._can_press:
            self._sleep_until(now_us + TRY_US + self._rng.randrange(TRY_US))

    @property
    def _can_press(self) -> bool:
        return self._visible.live or self._visible.must_call or bool(self._visible.slap_keys)

    def _wake(self, now_us: int) -> None:
        if not self._can_press:
            return
        wait_us = self._visible.locked_until_us - now_us
        if wait_us > 0:
            # Presses during a lockout are ignored, so skip ahead to the first try after it.
            self._sleep_until(now_us + (wait_us // TRY_US + 1) * TRY_US)
            return
        if self._visible.live:
            self._try(now_us)
        else:
            self._hold_piles(now_us, 2)
            self._tries = 0
        self._sleep_until(now_us + TRY_US + self._rng.randint(-JITTER_US, JITTER_US))

    def _hold_piles(self, now_us: int, piles_held: int) -> None:
        """Let go, and hold a new random choice of pile buttons, so that both piles get tried."""
        for key in self._held:
            self._plan(now_us, Change.RELEASE, key)
        self._held = self._rng.sample(PILE_KEYS, piles_held)
        for order, key in enumerate(self._held, 1):
            self._plan(now_us + order * FINGER_GAP_US, Change.PRESS, key)

    def _try(self, now_us: int) -> None:
        style, keys = self._style, self._visible.hand_keys
        if self._tries % TRIES_PER_HOLD == 0:
            self._hold_piles(now_us, style.piles_held)
        if style.sweeps:
            hand_keys = [keys[self._tries % len(keys)]]
        else:
            hand_keys = self._rng.sample(keys, len(keys) if style.palms else 1)
        for order, key in enumerate(hand_keys, len(PILE_KEYS) + 1):
            self._tap(now_us + order * FINGER_GAP_US, key, TAP_US)
        if not style.piles_held:
            self._tap(now_us + TAP_US, self._rng.choice(PILE_KEYS), TAP_US)
        self._tries += 1
