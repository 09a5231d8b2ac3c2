"""One player's seven buttons: which are down, picked, held or dead, and the player's lockout."""

from collections.abc import Collection
from dataclasses import dataclass

from cabinet.clock import MS
from cabinet.panel import HAND_KEYS, PILE_KEYS, Key, pile_for
from cabinet.rules.game import Game

HUMAN = "human"
LOCKOUTS_US = (300 * MS, 600 * MS, 1200 * MS, 2400 * MS)
GENTLE_LOCKOUTS_US = (150 * MS, 300 * MS, 600 * MS)
# A first game forgives any number of slips, but not mashing. Its lockouts grow only while wrong cards keep
# coming, and start again from the shortest after this long without one.
FIRST_GAME_LOCKOUTS_US = (300 * MS, 600 * MS, 2000 * MS, 4000 * MS)
CALM_US = 1000 * MS
# A fast player often presses the next hand button before releasing the last pile button. So a pile button
# that has just played a card counts as held only after this long.
OVERLAP_US = 150 * MS


@dataclass(frozen=True, slots=True)
class Occupant:
    """Who is in a seat: a person, or one of the computer players."""

    player: str = HUMAN  # or the name of a computer player, such as "hard" or "masher"
    hints: bool = False
    pace_us: int | None = None  # a CPU's median reaction, in place of its level's


def column_keys(game: Game | type[Game], seat: int, *, facing: bool) -> tuple[Key, ...]:
    """The hand key for each column."""
    keys = HAND_KEYS[: game.columns]
    return keys[::-1] if game.shared_columns and facing and seat % 2 else keys


def pile_keys(seat: int, *, facing: bool) -> tuple[Key, ...]:
    """The pile key for pile 0, and the one for pile 1."""
    return tuple(sorted(PILE_KEYS, key=lambda key: pile_for(seat, key, facing=facing)))


def positions_by_key(keys: tuple[Key, ...], dead: Collection[Key]) -> dict[Key, tuple[int, ...]]:
    """Map each working key to its own position in `keys`, and then to those of nearby dead keys.

    A dead key goes to the nearest working one. Of two equally near, it goes to the one with fewer positions.
    """
    live: dict[int, tuple[int, ...]] = {at: (at,) for at, key in enumerate(keys) if key not in dead}
    for at, key in enumerate(keys):
        if live and key in dead:
            _, _, nearest = min((abs(other - at), len(live[other]), other) for other in live)
            live[nearest] += (at,)
    return {keys[at]: positions for at, positions in live.items()}


class Seat:
    """The state of one player's buttons during a round.

    `columns` and `piles` map each working key to the columns or piles that it selects. That is one each,
    unless the key also stands in for a dead one.
    """

    def __init__(self, number: int, game: Game, *, facing: bool) -> None:
        self.number = number
        self.column_keys = column_keys(game, number, facing=facing)
        self.pile_keys = pile_keys(number, facing=facing)
        self.down: set[Key] = set()
        self.dead: set[Key] = set()
        self.picked: Key | None = None
        self.locked_from_us = 0
        self.locked_until_us = 0
        self._held_from_us: dict[Key, int] = {}  # pile keys, in the order of their presses
        self._first_game = game.rules.first_game
        usual_us = FIRST_GAME_LOCKOUTS_US if self._first_game else LOCKOUTS_US
        self._lockouts_us = GENTLE_LOCKOUTS_US if game.rules.gentle else usual_us
        self._lockout_step = 0
        self.columns = positions_by_key(self.column_keys, self.dead)
        self.piles = positions_by_key(self.pile_keys, self.dead)

    def hold(self, key: Key, from_us: int) -> None:
        """Count a pile button as held from `from_us` until it is released."""
        self._held_from_us.pop(key, None)
        self._held_from_us[key] = from_us

    def release(self, key: Key) -> None:
        self.down.discard(key)
        self._held_from_us.pop(key, None)

    def held_piles(self, now_us: int) -> tuple[int, ...]:
        """The piles that a hand button would play on right now, in order of preference.

        If both pile buttons are held, the one pressed later counts.
        """
        if not self.piles:
            return (0, 1)  # both pile buttons are dead, so a hand button has to do it all
        if not self._held_from_us:
            return ()
        key = next(reversed(self._held_from_us))
        return self.piles[key] if now_us >= self._held_from_us[key] else ()

    @property
    def calling(self) -> bool:
        """Whether the player is calling "Speed!": every pile button that works is down."""
        return self.down.issuperset(self.piles)

    def locked(self, now_us: int) -> bool:
        return self.locked_from_us <= now_us < self.locked_until_us

    def lock_out(self, now_us: int) -> None:
        """Ignore this seat's presses for a while, and make its next lockout one step longer."""
        if self._first_game and now_us - self.locked_until_us >= CALM_US:
            self._lockout_step = 0
        self.locked_from_us, self.locked_until_us = now_us, now_us + self._lockouts_us[self._lockout_step]
        self._lockout_step = min(self._lockout_step + 1, len(self._lockouts_us) - 1)

    def shorten_next_lockout(self) -> None:
        if not self._first_game:
            self._lockout_step = max(self._lockout_step - 1, 0)

    def clear_pick_and_lockout(self, now_us: int) -> None:
        """Play has stopped, so neither should carry over to when it starts again."""
        self.picked = None
        self.locked_until_us = min(self.locked_until_us, now_us)

    def set_dead(self, key: Key, dead: bool) -> None:
        if dead:
            self.dead.add(key)
            self.release(key)
            if self.picked is key:
                self.picked = None
        else:
            self.dead.discard(key)
        self.columns = positions_by_key(self.column_keys, self.dead)
        self.piles = positions_by_key(self.pile_keys, self.dead)
