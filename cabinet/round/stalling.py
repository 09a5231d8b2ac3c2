"""The rule that a player who has a move, and keeps not making it, forfeits the round."""

from collections.abc import Sequence

from cabinet.round.seat import HUMAN, Occupant

FLIPS_TO_FORFEIT = 3


class StallingRule:
    """Counts the forced flips in a row at which the same seat, and no other, had a move."""

    def __init__(self, seating: Sequence[Occupant]) -> None:
        self._cpus = {seat for seat, occupant in enumerate(seating) if occupant.player != HUMAN}
        self._active_seats: set[int] = set()  # those that have pressed a button since the stalling began
        self._staller: int | None = None
        self._flips = 0

    def pressed(self, seat: int) -> None:
        self._active_seats.add(seat)

    def played(self, seat: int) -> None:
        if seat == self._staller:
            self._staller = None

    def clear(self) -> None:
        self._staller = None

    def flipped(self, seats_with_moves: Sequence[int]) -> int | None:
        """Count a flip, and return the seat that forfeits because of it, if any."""
        staller = seats_with_moves[0] if len(seats_with_moves) == 1 else None
        if staller != self._staller:
            self._staller, self._flips = staller, 0
            self._active_seats.clear()
        self._flips += 1
        # When everyone has walked away, nobody has earned a win.
        someone_is_waiting = bool((self._active_seats | self._cpus) - {staller})
        return staller if self._flips >= FLIPS_TO_FORFEIT and someone_is_waiting else None

    def warned(self, seat: int) -> bool:
        """Whether one more forced flip could forfeit the round for this seat."""
        return seat == self._staller and self._flips >= FLIPS_TO_FORFEIT - 1
