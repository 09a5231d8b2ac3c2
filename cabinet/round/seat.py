"""One player's seven buttons: what is down, picked and held, the lockout, and life with a dead button."""

from dataclasses import dataclass

from cabinet.clock import MS
from cabinet.panel import HAND_KEYS, PILE_KEYS, Key, pile_for
from cabinet.rules.game import Game

HUMAN = "human"
LOCKOUTS_US = (300 * MS, 600 * MS, 1200 * MS, 2400 * MS)
GENTLE_LOCKOUTS_US = (150 * MS, 300 * MS, 600 * MS)
# Fast fingers overlap: the next hand button is often down before the last pile button is up.
OVERLAP_US = 150 * MS


@dataclass(frozen=True, slots=True)
class Occupant:
    player: str = HUMAN  # or a CPU level, or a measuring player
    hints: bool = False
    pace_us: int | None = None  # a CPU's median reaction, in place of its level's


def column_keys(game: Game | type[Game], seat: int, *, facing: bool) -> tuple[Key, ...]:
    """The hand key for each column."""
    keys = HAND_KEYS[: game.columns]
    return keys[::-1] if game.shared_columns and facing and seat % 2 else keys


def pile_keys(seat: int, *, facing: bool) -> tuple[Key, ...]:
    return tuple(sorted(PILE_KEYS, key=lambda key: pile_for(seat, key, facing=facing)))


class Seat:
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
        self._lockouts_us = GENTLE_LOCKOUTS_US if game.rules.gentle else LOCKOUTS_US
        self._rung = 0
        self.columns = self._share(self.column_keys)
        self.piles = self._share(self.pile_keys)

    def hold(self, key: Key, from_us: int) -> None:
        self._held_from_us.pop(key, None)
        self._held_from_us[key] = from_us

    def release(self, key: Key) -> None:
        self.down.discard(key)
        self._held_from_us.pop(key, None)

    def armed(self, now_us: int) -> tuple[int, ...]:
        """The piles that a hand button would play on right now, in order of preference."""
        if not self.piles:
            return (0, 1)  # both pile buttons are dead, so a hand button has to do it all
        if not self._held_from_us:
            return ()
        key = next(reversed(self._held_from_us))
        return self.piles[key] if now_us >= self._held_from_us[key] else ()

    @property
    def calling(self) -> bool:
        """Whether every pile button that works is down."""
        return self.down.issuperset(self.piles)

    def locked(self, now_us: int) -> bool:
        return self.locked_from_us <= now_us < self.locked_until_us

    def lock_out(self, now_us: int) -> None:
        self.locked_from_us, self.locked_until_us = now_us, now_us + self._lockouts_us[self._rung]
        self._rung = min(self._rung + 1, len(self._lockouts_us) - 1)

    def forgive(self) -> None:
        self._rung = max(self._rung - 1, 0)

    def stand_down(self, now_us: int) -> None:
        """The cards are about to be laid out again, so a pick or a lockout means nothing any more."""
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
        self.columns = self._share(self.column_keys)
        self.piles = self._share(self.pile_keys)

    def _share(self, keys: tuple[Key, ...]) -> dict[Key, tuple[int, ...]]:
        """What each working key stands for: its own position first, then those of dead keys nearest to it."""
        live: dict[int, tuple[int, ...]] = {at: (at,) for at, key in enumerate(keys) if key not in self.dead}
        for at, key in enumerate(keys):
            if live and key in self.dead:
                _, _, heir = min((abs(other - at), len(live[other]), other) for other in live)
                live[heir] += (at,)
        return {keys[at]: positions for at, positions in live.items()}
