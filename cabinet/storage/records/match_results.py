"""What a finished match does to its players' ratings, head-to-head scores and personal bests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cabinet.storage.records.players import PACE_HISTORY, Best, HeadToHead, Player, WinCounts
from cabinet.storage.records.ratings import CPU_RATINGS, Rating, after_win
from cabinet.storage.records.roster import Roster


@dataclass(frozen=True, slots=True)
class SeatResult:
    """Who sat in one seat of a match, and how they played. A figure that is None or 0 is ignored."""

    who: int | str | None  # a player's id, a CPU level, or None for a guest
    pace_us: int | None = None  # the median reaction over the match
    best_chain: int | None = None
    fastest_win_us: int | None = None  # the shortest round that they won


class NewBest(NamedTuple):
    kind: Best
    value: int
    previous: int | None  # None if it is the player's first of its kind


@dataclass(frozen=True, slots=True)
class PlayerChange:
    """One player before and after a match."""

    before: Player
    after: Player
    new_bests: tuple[NewBest, ...]

    @property
    def rated(self) -> bool:
        return self.after.rated_matches > self.before.rated_matches

    @property
    def points_gained(self) -> int:
        return self.after.rating.points - self.before.rating.points


def apply_match(
    roster: Roster, seats: Sequence[SeatResult], winner: int | None, *, rated: bool, sets_bests: bool
) -> tuple[Roster, dict[int, PlayerChange]]:
    """The roster after a match, and what changed for each known player, by seat.

    The winner has beaten each other seat. Nothing is learned about two losers, or from a guest.
    """
    before = {
        seat: player
        for seat, result in enumerate(seats)
        if isinstance(result.who, int) and (player := roster.get(result.who))
    }
    if len({player.id for player in before.values()}) < len(before):
        raise ValueError("one player cannot be in two seats")
    players = {player.id: player for player in before.values()}
    if winner is not None:
        sides = [r.who if isinstance(r.who, str) or r.who in players else None for r in seats]
        if (victor := sides.pop(winner)) is not None:
            losers = [side for side in dict.fromkeys(sides) if side is not None]  # each CPU level once
            _count_wins(players, victor, losers)
            if rated:
                _rate(players, victor, losers)
    new_bests = {seat: _new_bests(p, seats[seat]) if sets_bests else () for seat, p in before.items()}
    roster = roster.with_players(
        _with_figures(players[player.id], seats[seat].pace_us, seat == winner, new_bests[seat])
        for seat, player in before.items()
    ).with_seen(players)
    return roster, {
        seat: PlayerChange(p, roster.players[p.id], new_bests[seat]) for seat, p in before.items()
    }


def _count_wins(players: dict[int, Player], victor: int | str, losers: Sequence[int | str]) -> None:
    for loser in losers:
        match victor, loser:
            case int(won), int(lost):
                wins = players[won].wins_over.by_id()
                wins[lost] = wins.get(lost, 0) + 1
                players[won] = replace(players[won], wins_over=WinCounts.of(wins))
            case int(won), str(level):
                players[won] = _with_cpu_result(players[won], level, HeadToHead(wins=1))
            case str(level), int(lost):
                players[lost] = _with_cpu_result(players[lost], level, HeadToHead(losses=1))


def _with_cpu_result(player: Player, level: str, result: HeadToHead) -> Player:
    score = player.against_cpu.get(level, HeadToHead()).plus(result)
    return replace(player, against_cpu={**player.against_cpu, level: score})


def _rate(players: dict[int, Player], victor: int | str, losers: Sequence[int | str]) -> None:
    """A CPU's rating never moves, and one that has none, such as the adaptive opponent, moves nobody's."""
    moved: dict[int, Rating] = {}

    def rating_of(side: int | str) -> Rating | None:
        return CPU_RATINGS.get(side) if isinstance(side, str) else moved.get(side, players[side].rating)

    for loser in losers:
        if (won := rating_of(victor)) and (lost := rating_of(loser)):
            pair = zip((victor, loser), after_win(won, lost), strict=True)
            moved.update((side, rating) for side, rating in pair if isinstance(side, int))
    for player_id, rating in moved.items():
        player = players[player_id]
        players[player_id] = replace(player, rating=rating, rated_matches=player.rated_matches + 1)


def _new_bests(player: Player, result: SeatResult) -> tuple[NewBest, ...]:
    figures = {
        Best.FASTEST_WIN: result.fastest_win_us,
        Best.CHAIN: result.best_chain,
        Best.PACE: result.pace_us,
    }
    return tuple(
        NewBest(kind, value, player.bests.get(kind))
        for kind, value in figures.items()
        if value and kind.beats(value, player.bests.get(kind))
    )


def _with_figures(player: Player, pace_us: int | None, won: bool, new_bests: Sequence[NewBest]) -> Player:
    return replace(
        player,
        matches=player.matches + 1,
        wins=player.wins + won,
        bests={**player.bests, **{best.kind: best.value for best in new_bests}},
        paces_us=(*player.paces_us, pace_us)[-PACE_HISTORY:] if pace_us else player.paces_us,
    )
