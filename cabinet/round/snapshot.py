"""The table at one moment: all that the screen needs to draw it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from cabinet.panel import Key
from cabinet.round.events import RoundEvent
from cabinet.rules.cards import Pile, Place


class Phase(StrEnum):
    """The stage that a round is in. `focus`, in the comments, is the seat in `Snapshot.focus`."""

    DEAL = "deal"  # cards are being laid out
    COUNTDOWN = "countdown"  # 3, 2, 1, in equal thirds of the phase
    PLAY = "play"
    STUCK = "stuck"  # 3, 2, 1 again, and then a flip
    CALL = "call"  # `focus` played their last card and must call "Speed!"
    SLAP_CUE = "slap_cue"  # `focus` cleared their stockpiles
    SLAP = "slap"
    OVER = "over"  # `focus` won, or is None for a draw


@dataclass(frozen=True, slots=True)
class SeatState:
    """What the screen shows of one seat."""

    cards_left: int
    down: frozenset[Key] = frozenset()
    dead: frozenset[Key] = frozenset()
    picked_key: Key | None = None
    picked: tuple[Place, ...] = ()  # the piles under `picked_key`, whose top cards lift
    hints: frozenset[Place] = frozenset()  # piles whose top card to mark as playable
    locked_from_us: int = 0
    locked_until_us: int = 0
    chain: int = 0
    warned: bool = False  # one more forced flip forfeits the round


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The cards, the seats and the phase at one moment.

    A pile or a seat that has not changed since the last snapshot is the same object, so `is` finds changes
    cheaply.
    """

    piles: Mapping[Place, Pile]  # every place in use, empty or not
    seats: tuple[SeatState, ...]
    phase: Phase
    phase_from_us: int
    phase_until_us: int | None = None
    focus: int | None = None  # the seat that the phase is about, if any
    go_us: int | None = None  # when play first started
    layout_number: int = 1  # counts Spit's layouts


class Moment(NamedTuple):
    """One step of a round: what happened, and the table just after."""

    t_us: int
    events: tuple[RoundEvent, ...]
    snapshot: Snapshot
