"""The records' SQL tables, and how `Totals` are read from them and written to them.

`PRAGMA user_version` is the format's version. In `players`, the columns `bests`, `paces_us`, `rungs` and
`against_cpu` hold JSON. `wins_over` holds pairs of little-endian 32-bit numbers: another player's id, and the
wins over them. An id is never used twice.
"""

import json
import math
import sqlite3
from typing import Any

from cabinet.storage.records.leaderboards import BoardKind, Leaderboard, Score
from cabinet.storage.records.players import Best, HeadToHead, Player, WinCounts
from cabinet.storage.records.ratings import Rating
from cabinet.storage.records.roster import Roster
from cabinet.storage.records.totals import Totals

# The statements that make each version from the one before. A new database runs them all.
# The column `feat` holds a `BoardKind`.
MIGRATIONS = (
    (
        "CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID",
        """CREATE TABLE scores (
            id INTEGER PRIMARY KEY, feat TEXT NOT NULL, game TEXT NOT NULL, preset TEXT NOT NULL,
            opponent TEXT NOT NULL, value INTEGER NOT NULL, initials TEXT NOT NULL, replay TEXT
        )""",
        """CREATE TABLE rounds (
            number INTEGER PRIMARY KEY, saved_at INTEGER NOT NULL, game TEXT NOT NULL, preset TEXT NOT NULL,
            opponent TEXT NOT NULL, winner INTEGER, play_us INTEGER NOT NULL, humans INTEGER NOT NULL
        )""",
    ),
    (
        "ALTER TABLE scores ADD COLUMN player INTEGER",
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY, name TEXT NOT NULL, emblem TEXT NOT NULL, last_seen INTEGER NOT NULL,
            rating REAL NOT NULL, uncertainty REAL NOT NULL, matches INTEGER NOT NULL, wins INTEGER NOT NULL,
            rated_matches INTEGER NOT NULL, bests TEXT NOT NULL, paces_us TEXT NOT NULL, rungs TEXT NOT NULL,
            against_cpu TEXT NOT NULL, wins_over BLOB NOT NULL
        )""",
        "CREATE TABLE state (last_player_id INTEGER NOT NULL, party TEXT)",
        "INSERT INTO state VALUES (0, NULL)",
    ),
)
VERSION = len(MIGRATIONS)

_PLAYER_COLUMNS = (
    "id, name, emblem, last_seen, rating, uncertainty, matches, wins, rated_matches, "
    "bests, paces_us, rungs, against_cpu, wins_over"
)
_PLAYER_PLACEHOLDERS = ", ".join("?" for _column in _PLAYER_COLUMNS.split())
_LARGEST_COUNT = 2**62  # leaves room to count on within SQLite's integers
_LARGEST_ID = 2**31  # the same, within `WinCounts`
_LARGEST_RATING = 1e6


def read_totals(connection: sqlite3.Connection, version: int) -> Totals:
    """The totals in tables of this version. Raises ValueError for a value that the cabinet cannot use."""
    counters: dict[str, int] = {}
    for row in connection.execute("SELECT name, value FROM counters"):
        match row:
            case (str(name), int(value)) if 0 <= value < _LARGEST_COUNT:
                counters[name] = value
            case _:
                raise ValueError("not a counter")
    columns = f"feat, game, preset, opponent, value, initials, replay, {'player' if version > 1 else 'NULL'}"
    scores = tuple(map(_score, connection.execute(f"SELECT {columns} FROM scores ORDER BY id")))
    if version == 1:
        return Totals(counters, scores)
    players = {p.id: p for p in map(_player, connection.execute(f"SELECT {_PLAYER_COLUMNS} FROM players"))}
    match connection.execute("SELECT last_player_id, party FROM state").fetchall():
        case [(int(last_id), str() | None as party)] if max(players, default=0) <= last_id < _LARGEST_ID:
            if party is not None:
                json.loads(party)
            return Totals(counters, scores, Roster(players, last_id), party)
    raise ValueError("not the state")


def write_totals(connection: sqlite3.Connection, totals: Totals, stored: Totals | None) -> None:
    """Write what differs from `stored`, which is what the tables hold now, or None if that is unknown."""
    connection.execute("DELETE FROM counters")
    connection.executemany("INSERT INTO counters VALUES (?, ?)", totals.counters.items())
    if stored is None or totals.scores != stored.scores:
        connection.execute("DELETE FROM scores")
        connection.executemany(
            "INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", map(_score_row, totals.scores)
        )
    players, stored_players = totals.roster.players, stored.roster.players if stored else {}
    if stored is None:
        connection.execute("DELETE FROM players")
    connection.executemany("DELETE FROM players WHERE id = ?", zip(stored_players.keys() - players.keys()))
    connection.executemany(
        f"INSERT OR REPLACE INTO players ({_PLAYER_COLUMNS}) VALUES ({_PLAYER_PLACEHOLDERS})",
        (_player_row(player) for player in players.values() if player is not stored_players.get(player.id)),
    )
    connection.execute(
        "UPDATE state SET last_player_id = ?, party = ?", (totals.roster.last_id, totals.party_json)
    )


def _score(row: tuple[Any, ...]) -> Score:
    *names, value, initials, replay, player = row
    match names, value, initials, replay, player:
        case [str(kind), str(game), str(preset), str(opponent)], int(), str(), str() | None, int() | None:
            return Score(
                Leaderboard(BoardKind(kind), game, preset, opponent), value, initials, replay, player
            )
    raise ValueError("not a score")


def _score_row(score: Score) -> tuple[object, ...]:
    board = score.board
    names = (board.kind.value, board.game, board.preset, board.opponent)
    return (*names, score.value, score.initials, score.replay, score.player)


def _player(row: tuple[Any, ...]) -> Player:
    player_id, name, emblem, last_seen, mean, deviation, matches, wins, rated_matches = row[:9]
    try:
        bests, paces_us, rungs, against_cpu = map(json.loads, row[9:13])
        player = Player(
            player_id,
            name,
            emblem,
            last_seen,
            Rating(mean, deviation),
            matches,
            wins,
            rated_matches,
            {Best(kind): value for kind, value in bests.items()},
            tuple(paces_us),
            rungs,
            {level: HeadToHead(won, lost) for level, (won, lost) in against_cpu.items()},
            WinCounts(row[13]),
        )
        counts = [
            player_id,
            last_seen,
            matches,
            wins,
            rated_matches,
            *bests.values(),
            *paces_us,
            *rungs.values(),
        ]
        counts += (count for score in player.against_cpu.values() for count in score)
        usable = (
            set(map(type, counts)) == {int}
            and 0 <= min(counts) <= max(counts) < _LARGEST_COUNT
            and math.hypot(mean, deviation) < _LARGEST_RATING
            and (name + emblem).isprintable()
            and isinstance(row[13], bytes)
        )
    except (TypeError, AttributeError):
        usable = False
    if not usable:
        raise ValueError("not a player")
    return player


def _player_row(player: Player) -> tuple[object, ...]:
    return (
        player.id,
        player.name,
        player.emblem,
        player.last_seen,
        player.rating.mean,
        player.rating.deviation,
        player.matches,
        player.wins,
        player.rated_matches,
        *(
            json.dumps(value, separators=(",", ":"), sort_keys=True)
            for value in (player.bests, player.paces_us, player.rungs, player.against_cpu)
        ),
        player.wins_over.packed,
    )
