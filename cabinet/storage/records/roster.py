"""`Roster`: every known player, as one value that a change replaces."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cabinet.i18n import _
from cabinet.storage.records.players import (
    EMBLEMS,
    PACE_HISTORY,
    HeadToHead,
    Player,
    PlayerError,
    WinCounts,
    clean_name,
    name_key,
    sort_key,
)

MOST_PLAYERS = 500


class Rivalry(NamedTuple):
    """Two players who have met. `leader` has won at least as often as `trailer`."""

    leader: Player
    trailer: Player
    score: HeadToHead  # the leader's


@dataclass(frozen=True, slots=True)
class Roster:
    players: Mapping[int, Player] = field(default_factory=dict)  # by id
    last_id: int = 0  # the highest ever given, which may be a deleted player's

    @property
    def is_full(self) -> bool:
        return len(self.players) >= MOST_PLAYERS

    def get(self, player_id: int | None) -> Player | None:
        """None for a guest, and for a player who has been deleted or merged into another."""
        return None if player_id is None else self.players.get(player_id)

    def named(self, name: str) -> Player | None:
        key = name_key(name)
        return next((player for player in self.players.values() if name_key(player.name) == key), None)

    def alphabetical(self) -> list[Player]:
        return sorted(self.players.values(), key=lambda player: (sort_key(player.name), player.id))

    def recent(self, count: int | None = None) -> list[Player]:
        """The latest to appear comes first."""
        return sorted(self.players.values(), key=lambda player: (-player.last_seen, player.id))[:count]

    def ranked(self) -> list[Player]:
        """Those who have played a rated match, highest rating first."""
        rated = (player for player in self.players.values() if player.rated_matches)
        return sorted(rated, key=lambda player: (-player.rating.mean, player.id))

    def head_to_head(self, player_id: int, opponent: int | str) -> HeadToHead:
        """A player's score against another player's id, or against a CPU level."""
        if (player := self.get(player_id)) is None:
            return HeadToHead()
        if isinstance(opponent, str):
            return player.against_cpu.get(opponent, HeadToHead())
        if (other := self.get(opponent)) is None:
            return HeadToHead()
        return HeadToHead(
            player.wins_over.by_id().get(other.id, 0), other.wins_over.by_id().get(player.id, 0)
        )

    def rivalries(self, among: Iterable[Player] | None = None) -> list[Rivalry]:
        """Each pair that has met. Those with the most matches come first, and then the closest."""
        wins = {p.id: p.wins_over.by_id() for p in (self.players.values() if among is None else among)}
        found = []
        for leader, beaten in wins.items():
            for trailer in beaten.keys() & wins.keys():
                score = HeadToHead(beaten[trailer], wins[trailer].get(leader, 0))
                if (score.wins, trailer) > (score.losses, leader):
                    found.append(Rivalry(self.players[leader], self.players[trailer], score))
        return sorted(found, key=lambda r: (-r.score.matches, r.score.wins, r.leader.id, r.trailer.id))

    def free_name(self, typed: str, player_id: int | None = None) -> str:
        """The name as it would be stored, if nobody but this player has it. Raises PlayerError."""
        name = clean_name(typed)
        if (holder := self.named(name)) and holder.id != player_id:
            raise PlayerError(_("{name} is taken. Choose another name.").format(name=holder.name))
        return name

    def with_players(self, changed: Iterable[Player]) -> "Roster":
        return replace(self, players={**self.players, **{player.id: player for player in changed}})

    def with_new_player(self, name: str, emblem: str) -> "Roster":
        """The new player's id is the result's `last_id`. Raises PlayerError."""
        if emblem not in EMBLEMS:
            raise ValueError(f"there is no emblem {emblem!r}")
        if self.is_full:
            raise PlayerError(_("There is no room for another player. Ask the owner to delete one."))
        player = Player(self.last_id + 1, self.free_name(name), emblem)
        return replace(self, last_id=player.id).with_players([player]).with_seen([player.id])

    def with_seen(self, player_ids: Iterable[int]) -> "Roster":
        latest = max((player.last_seen for player in self.players.values()), default=0)
        known = filter(None, map(self.get, player_ids))
        return self.with_players(replace(p, last_seen=n) for n, p in enumerate(known, start=latest + 1))

    def with_rung(self, player_id: int, preset: str, rung: int) -> "Roster":
        if (player := self.get(player_id)) is None:
            return self
        return self.with_players([replace(player, rungs={**player.rungs, str(preset): rung})])

    def with_name(self, player_id: int, name: str) -> "Roster":
        """Raises PlayerError."""
        return self.with_players([replace(self._existing(player_id), name=self.free_name(name, player_id))])

    def without(self, player_id: int, heir: int | None = None) -> "Roster":
        """Others' wins over this player are forgotten, or become wins over `heir`. Raises PlayerError."""
        self._existing(player_id)
        players = {}
        for player in self.players.values():
            wins = player.wins_over.by_id()
            if count := wins.pop(player_id, 0):
                if heir is not None and heir != player.id:
                    wins[heir] = wins.get(heir, 0) + count
                player = replace(player, wins_over=WinCounts.of(wins))
            players[player.id] = player
        del players[player_id]
        return replace(self, players=players)

    def merged(self, duplicate_id: int, kept_id: int) -> "Roster":
        """Two entries for one person become one, with the name and emblem of `kept_id`.

        It has both histories, the better of each best and rung, and the rating that is more certain. The
        score between the two is dropped.
        """
        if duplicate_id == kept_id:
            raise PlayerError("A player cannot be merged with themselves. Choose two different players.")
        both = _combined(self._existing(kept_id), self._existing(duplicate_id))
        return self.with_players([both]).without(duplicate_id, heir=kept_id)

    def _existing(self, player_id: int) -> Player:
        if (player := self.get(player_id)) is None:
            raise PlayerError("That player has been deleted, or merged into another.")
        return player


def _combined(kept: Player, duplicate: Player) -> Player:
    earlier, later = sorted((kept, duplicate), key=lambda player: player.last_seen)
    wins = Counter(kept.wins_over.by_id()) + Counter(duplicate.wins_over.by_id())
    del wins[kept.id]
    better = {kind: n for kind, n in duplicate.bests.items() if kind.beats(n, kept.bests.get(kind))}
    return replace(
        kept,
        last_seen=later.last_seen,
        rating=min(kept.rating, duplicate.rating, key=lambda rating: rating.deviation),
        matches=kept.matches + duplicate.matches,
        wins=kept.wins + duplicate.wins,
        rated_matches=kept.rated_matches + duplicate.rated_matches,
        bests={**kept.bests, **better},
        paces_us=(earlier.paces_us + later.paces_us)[-PACE_HISTORY:],
        rungs={
            preset: max(kept.rung(preset), duplicate.rung(preset))
            for preset in {*kept.rungs, *duplicate.rungs}
        },
        against_cpu={
            level: kept.against_cpu.get(level, HeadToHead()).plus(
                duplicate.against_cpu.get(level, HeadToHead())
            )
            for level in {*kept.against_cpu, *duplicate.against_cpu}
        },
        wins_over=WinCounts.of(wins),
    )
