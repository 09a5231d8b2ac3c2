"""Puts the switches' decisions in time order, and settles dead heats.

A dead heat is two players' presses so close together that their timestamps cannot say which was first.
"""

from bisect import insort
from collections import Counter
from collections.abc import Collection
from random import Random
from typing import NamedTuple

from cabinet.inputs.crosstalk import CrosstalkGuard
from cabinet.inputs.edges import Edge
from cabinet.panel import Button, Change, Signal


class Decision(NamedTuple):
    """The filter's output: a signal for the game, with when it happened and when it became certain."""

    signal: Signal
    dated_us: int  # when it happened at the switch: the first edge of a press or a release
    at_us: int  # when the filter was sure of it and of its order, so that the game could be told


class Candidate(NamedTuple):
    """A contact that has closed, and is not yet known to be either a press or noise."""

    t_us: int
    button: Button | None


def _seat(button: Button | None) -> int | None:
    return None if button is None else button.seat


def _first_edge(press: Signal) -> Edge:
    assert press.pin is not None  # only keys and gamepads have no pin
    return Edge(press.t_us, press.pin, True)


def are_rivals(one: Button | None, other: Button | None) -> bool:
    """Whether two buttons belong to different players."""
    seats = _seat(one), _seat(other)
    return None not in seats and seats[0] != seats[1]


class DecisionQueue:
    """Holds each decision back for as long as an undecided contact could turn out to come before it."""

    def __init__(self, dead_heat_us: int, guard: CrosstalkGuard) -> None:
        self._dead_heat_us = dead_heat_us
        self._guard = guard
        # For a pair of buttons: the seat that lost their last dead heat, and so wins their next.
        self._next_winner: dict[frozenset[Button | None], int | None] = {}
        self._heats_won: Counter[int | None] = Counter()
        self.waiting: list[Decision] = []

    def add(self, decision: Decision) -> None:
        insort(self.waiting, decision, key=lambda each: each.signal.t_us)

    def take(self, now_us: int, undecided: Collection[Candidate]) -> list[Decision]:
        """Remove and return every decision whose place in the order is now certain."""
        taken: list[Decision] = []
        while self.waiting and (ready := self._next_ready(undecided)):
            del self.waiting[: len(ready)]
            taken += (Decision(signal, dated_us, now_us) for signal, dated_us, _ in ready)
        return taken

    def _next_ready(self, undecided: Collection[Candidate]) -> list[Decision]:
        """What can go next: the first decision, a whole dead heat with its winner first, or nothing."""
        first = self.waiting[0].signal
        if any(candidate.t_us < first.t_us for candidate in undecided):
            return []
        if first.change is not Change.PRESS:
            return self.waiting[:1]
        end_us = first.t_us + self._dead_heat_us
        heat = [decision for decision in self.waiting if decision.signal.t_us <= end_us]
        presses = [decision for decision in heat if decision.signal.change is Change.PRESS]
        rivals = [press.signal for press in presses if are_rivals(first.button, press.signal.button)]
        if any(t_us <= end_us and (rivals or are_rivals(first.button, button)) for t_us, button in undecided):
            return []
        if not rivals:
            return self.waiting[:1]
        winner = self._winner(first, rivals[0])
        # Releases and faults inside the dead heat are moved to its start, so that only presses are ever
        # out of time order.
        others = [
            decision._replace(signal=decision.signal._replace(t_us=first.t_us))
            for decision in heat
            if decision.signal.change is not Change.PRESS
        ]
        return others + sorted(presses, key=lambda press: _seat(press.signal.button) != winner)

    def _winner(self, one: Signal, other: Signal) -> int | None:
        """The seat that wins when two presses' dates make a dead heat. Crosstalk can make one of a race."""
        lead_us = self._guard.lead_us(_first_edge(one), _first_edge(other))
        if abs(lead_us) > self._dead_heat_us:
            return _seat(one.button if lead_us > 0 else other.button)
        winner = self._dead_heat_winner(one, other)
        self._heats_won[winner] += 1
        return winner

    def _dead_heat_winner(self, one: Signal, other: Signal) -> int | None:
        """The seat that wins a dead heat.

        Dead heats between the same two buttons come in twos. The first goes to the seat that has won fewer,
        or by a coin toss if they are level. The second goes to the seat that lost the first.

        A coin alone is fair only in the long run, and strict turns can fall into step with the play.
        The coin does not depend on the clock, so a recorded trace decodes to the same winners.
        """
        pair = frozenset((one.button, other.button))
        if pair in self._next_winner:
            return self._next_winner.pop(pair)
        coin = Random(self._heats_won.total() * 1_000 + other.t_us - one.t_us)
        seats = coin.sample([_seat(one.button), _seat(other.button)], 2)
        winner, self._next_winner[pair] = sorted(seats, key=lambda seat: self._heats_won[seat])
        return winner
