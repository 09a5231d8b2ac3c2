"""The ruling on a player who sits on a move."""

from collections.abc import Sequence

from cabinet.round.seat import HUMAN, Occupant

FLIPS_TO_FORFEIT = 3


class StallingRule:
    """Counts the forced flips in a row that one seat alone has sat through."""

    def __init__(self, seating: Sequence[Occupant]) -> None:
        self._cpus = {seat for seat, sitter in enumerate(seating) if sitter.player != HUMAN}
        self._present: set[int] = set()
        self._sitter: int | None = None
        self._flips = 0

    def pressed(self, seat: int) -> None:
        self._present.add(seat)

    def played(self, seat: int) -> None:
        if seat == self._sitter:
            self._sitter = None

    def clear(self) -> None:
        self._sitter = None

    def flipped(self, able: Sequence[int]) -> int | None:
        """Note a flip at which the seats `able` had a move. Gives the seat that forfeits, if one does."""
        sitter = able[0] if len(able) == 1 else None
        if sitter != self._sitter:
            self._sitter, self._flips = sitter, 0
            self._present.clear()
        self._flips += 1
        # When everyone has walked away, nobody has earned a win.
        witnessed = bool((self._present | self._cpus) - {sitter})
        return sitter if self._flips >= FLIPS_TO_FORFEIT and witnessed else None

    def warned(self, seat: int) -> bool:
        return seat == self._sitter and self._flips >= FLIPS_TO_FORFEIT - 1
