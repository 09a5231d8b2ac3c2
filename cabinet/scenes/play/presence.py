"""Notices that one of several players has walked away from a round."""

from collections import Counter
from collections.abc import Collection

from cabinet.settings.game import RuleSettings

_SECONDS_WITH_A_MOVE = 10  # with no press in all that time
_SECONDS_IN_ALL = 20
_SECONDS_HELD_UP = 3  # a player who has had nothing to do for this long can be interrupted


class Presence:
    """Call `tick` for each second of play."""

    def __init__(self, seats: Collection[int], rules: RuleSettings) -> None:
        self.unheard = set(seats)  # no press since the deal, or since the seat was last absent
        self._absent: set[int] = set()
        self.ever_absent: set[int] = set()
        self._patience = 9 if rules.first_game else 2 if rules.gentle else 1
        # Each counts seconds, by seat.
        self._since_press: Counter[int] = Counter()
        self._since_press_with_a_move: Counter[int] = Counter()
        self._held_up: Counter[int] = Counter()

    def restart(self) -> None:
        """Give everyone the whole time again, after a pause."""
        for seconds in (self._since_press, self._since_press_with_a_move, self._held_up):
            seconds.clear()

    def pressed(self, seat: int, *, has_move: bool) -> None:
        self.unheard.discard(seat)
        self._since_press[seat] = self._since_press_with_a_move[seat] = 0
        if has_move:
            self._held_up[seat] = 0

    def tick(self, seats: Collection[int], seats_with_moves: Collection[int]) -> None:
        self._since_press.update(seats)
        self._held_up.update(seats)
        self._since_press_with_a_move.update(seats_with_moves)
        self._absent = {
            seat
            for seat in seats
            if self._since_press[seat] >= _SECONDS_IN_ALL * self._patience
            or self._since_press_with_a_move[seat] >= _SECONDS_WITH_A_MOVE * self._patience
        }
        self.ever_absent |= self._absent
        self.unheard |= self._absent

    def holding_up(self, seats: Collection[int]) -> int | None:
        """An absent seat, if the other players are there and are only waiting."""
        present = set(seats) - self._absent
        if present and all(self._held_up[seat] >= _SECONDS_HELD_UP for seat in present):
            return min(self._absent, default=None)
        return None
