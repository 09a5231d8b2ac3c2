"""An edge on a pin, and the interface that every source of edges has, real or simulated."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from cabinet.errors import CabinetError


class Edge(NamedTuple):
    """A change of level on one pin."""

    t_us: int
    pin: int
    closed: bool  # the contact closed, so the line went low


def edges_for_interrupt(interrupt: Edge, was_closed: bool) -> list[Edge]:
    """The one or two edges that must have caused an interrupt, given the level that was read for it.

    Both the kernel and RPi.GPIO read the level some time after the interrupt. If the level is the same as
    before, the line has changed and changed back. That may have been a press's first contact, which decides
    races, so it is kept as a pulse of zero length: two edges with the same time.
    """
    if interrupt.closed == was_closed:
        return [interrupt._replace(closed=not was_closed), interrupt]
    return [interrupt]


class Drained(NamedTuple):
    """What `EdgeSource.drain` took from the queue."""

    edges: list[Edge]
    complete_us: int  # every edge dated before this time has now been delivered
    lost: bool = False  # the queue overflowed, so the levels must be read again


class PinsBusy(CabinetError):
    """Some of the pins asked for belong to a driver or another program. The others are free."""

    def __init__(self, message: str, pins: Collection[int]) -> None:
        super().__init__(message)
        self.pins = frozenset(pins)


class EdgeSource(Protocol):
    """A set of input pins. Each method raises `CabinetError` if they cannot be claimed, or have gone."""

    @property
    def name(self) -> str: ...

    def open(self, pins: Collection[int]) -> None:
        """Claim the pins, with pull-ups. May be called again after `close`."""

    def levels(self) -> dict[int, bool]:
        """Whether each claimed pin's contact is closed now."""

    def wait(self, timeout_us: int | None) -> None:
        """Sleep until there is an edge, the timeout passes, or `wake` is called."""

    def wake(self) -> None:
        """End a `wait`, from another thread."""

    def drain(self) -> Drained:
        """Take every waiting edge. Never blocks."""

    def close(self) -> None:
        """Release the pins."""
