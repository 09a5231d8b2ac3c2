"""The seam between the pins and everything above them."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from cabinet.errors import CabinetError


class Edge(NamedTuple):
    t_us: int
    pin: int
    closed: bool  # the contact closed, so the line went low


def edges_behind(event: Edge, was_closed: bool) -> list[Edge]:
    """What an interrupt stands for. The kernel and RPi.GPIO alike read its level only some time after it.

    If that level is unchanged, the line has been and come back. That may have been a press's first contact,
    which decides races, so it is kept as a pulse of no length.
    """
    return [event._replace(closed=not was_closed), event] if event.closed == was_closed else [event]


class Drained(NamedTuple):
    edges: list[Edge]
    complete_us: int  # no edge dated before this is still to come
    lost: bool = False  # the queue overflowed, so the levels must be read again


class PinsBusy(CabinetError):
    """Some of the pins asked for belong to a driver or another program. The rest could be had."""

    def __init__(self, message: str, pins: Collection[int]) -> None:
        super().__init__(message)
        self.pins = frozenset(pins)


class EdgeSource(Protocol):
    """A set of input lines. Each method raises `CabinetError` if they cannot be had, or are gone."""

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

    def close(self) -> None: ...
