"""Players who never look at the cards. They exist to show that the lockout beats them."""

from random import Random
from typing import NamedTuple

from cabinet.clock import MS
from cabinet.cpu.fingers import Fingers
from cabinet.cpu.sight import Sight
from cabinet.panel import PILE_KEYS, Change, Key
from cabinet.round.referee import NEVER

TRY_US = 125 * MS
JITTER_US = 15 * MS
TAP_US = 30 * MS
FINGER_GAP_US = 2 * MS
TRIES_PER_GRIP = 5


class Style(NamedTuple):
    holds: int  # pile buttons kept down; with none, it taps one after each card
    sweeps: bool = False
    palms: bool = False


MASHERS = {
    "masher": Style(holds=0),
    "masher-sweep": Style(holds=1, sweeps=True),
    "masher-both": Style(holds=2),
    "masher-palm": Style(holds=1, palms=True),
}


class Masher(Fingers):
    def __init__(self, sight: Sight, rng: Random, style: Style) -> None:
        super().__init__(sight, rng)
        self._style = style
        self._held: list[Key] = []
        self._tries = 0

    def notice(self, now_us: int) -> None:
        if self._wake_us == NEVER and self._wanted:
            self._sleep_until(now_us + TRY_US + self._rng.randrange(TRY_US))

    @property
    def _wanted(self) -> bool:
        return self._sight.live or self._sight.must_call or bool(self._sight.slap_keys)

    def _wake(self, now_us: int) -> None:
        if not self._wanted:
            return
        wait_us = self._sight.locked_until_us - now_us
        if wait_us > 0:
            # Its tries would all be dropped, so skip to the first that would not.
            self._sleep_until(now_us + (wait_us // TRY_US + 1) * TRY_US)
            return
        if self._sight.live:
            self._try(now_us)
        else:
            self._grip(now_us, 2)
            self._tries = 0
        self._sleep_until(now_us + TRY_US + self._rng.randint(-JITTER_US, JITTER_US))

    def _grip(self, now_us: int, holds: int) -> None:
        """Take a new hold, so that neither pile is left out for a whole round."""
        for key in self._held:
            self._plan(now_us, Change.RELEASE, key)
        self._held = self._rng.sample(PILE_KEYS, holds)
        for order, key in enumerate(self._held, 1):
            self._plan(now_us + order * FINGER_GAP_US, Change.PRESS, key)

    def _try(self, now_us: int) -> None:
        style, keys = self._style, self._sight.hand_keys
        if self._tries % TRIES_PER_GRIP == 0:
            self._grip(now_us, style.holds)
        if style.sweeps:
            cards = [keys[self._tries % len(keys)]]
        else:
            cards = self._rng.sample(keys, len(keys) if style.palms else 1)
        for order, key in enumerate(cards, len(PILE_KEYS) + 1):
            self._tap(now_us + order * FINGER_GAP_US, key, TAP_US)
        if not style.holds:
            self._tap(now_us + TAP_US, self._rng.choice(PILE_KEYS), TAP_US)
        self._tries += 1
