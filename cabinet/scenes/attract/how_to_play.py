"""How to play Speed, in 15 seconds: a drawn finger plays out one hand, slowly and then fast."""

from typing import NamedTuple

from cabinet.clock import MS, SECOND
from cabinet.i18n import N_, _
from cabinet.panel import HAND_KEYS, PILE_KEYS, Button, Key
from cabinet.rules.cards import card_named
from cabinet.scenes.attract.pages import AttractScene
from cabinet.scenes.lights import Lights
from cabinet.scenes.machine import Machine

PRESS_US = 260 * MS  # how long the finger stays on a button


class ShownPlay(NamedTuple):
    """Times are from the start of the scene."""

    slot: int
    pile: int
    picked_us: int
    played_us: int


HAND = tuple(map(card_named, ("QD", "7C", "9S", "JC", "8D")))
PILES = tuple(map(card_named, ("6H", "KS")))
PLAYS = (
    ShownPlay(1, 0, 2400 * MS, 4200 * MS),
    ShownPlay(0, 1, 6500 * MS, 7600 * MS),
    ShownPlay(4, 0, 9100 * MS, 9650 * MS),
    ShownPlay(3, 1, 10200 * MS, 10750 * MS),
    ShownPlay(2, 0, 11300 * MS, 11850 * MS),
)
PRESSES: tuple[tuple[int, Key], ...] = tuple(
    press
    for play in PLAYS
    for press in ((play.picked_us, HAND_KEYS[play.slot]), (play.played_us, PILE_KEYS[play.pile]))
)
WON_US = 12300 * MS
_CAPTIONS = (
    (0, N_("Press a card that is one higher or one lower")),
    (3200 * MS, N_("Then press its pile")),
    (5500 * MS, N_("A queen goes on a king")),
    (8400 * MS, N_("There are no turns. Be quick!")),
    (WON_US, N_("First out of cards wins")),
)


class HowToPlay(AttractScene):
    lamp_shows = ()  # so that the real buttons light as the finger presses them

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, 15 * SECOND)

    def caption(self, now_us: int) -> str:
        return _([text for from_us, text in _CAPTIONS if from_us <= now_us - self.started_us][-1])

    def lights(self, now_us: int) -> Lights:
        down = [key for t_us, key in PRESSES if 0 <= now_us - self.started_us - t_us < PRESS_US]
        return (
            super()
            .lights(now_us)
            ._replace(active=frozenset(Button(seat, key) for seat in (0, 1) for key in down))
        )
