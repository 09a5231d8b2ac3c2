"""Exports the records as JSON and CSV for other programs, and labels the audits for people."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from cabinet.clock import MS, SECOND
from cabinet.storage.records.totals import Audits, Totals

VERSION = 1
COLUMNS = ("kind", "name", "game", "preset", "opponent", "place", "initials", "value", "unit", "replay")


def as_json(totals: Totals) -> dict[str, Any]:
    """One object, ready for `json.dumps`."""
    records = [
        {
            "name": board.kind.value,
            "game": board.game or None,
            "preset": board.preset or None,
            "opponent": board.opponent or None,
            "place": place,
            "initials": score.initials,
            "value": score.value,
            "unit": board.unit,
            "replay": score.replay,
        }
        for board, scores in totals.boards().items()
        for place, score in enumerate(scores, start=1)
    ]
    return {"version": VERSION, "records": records, "audits": asdict(totals.audits())}


def as_csv(totals: Totals) -> str:
    """One CSV table: a row for each score, a row for each audit, and a row for the format's version."""
    export = as_json(totals)
    rows = [{"kind": "record", **record} for record in export["records"]]
    rows += [
        {"kind": "audit", "name": name, "value": value, "unit": "us" if name.endswith("_us") else None}
        for name, value in _flattened(export["audits"])
    ]
    rows.append({"kind": "format", "name": "version", "value": VERSION})
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows({column: _escaped(cell) for column, cell in row.items()} for row in rows)
    return text.getvalue()


def _flattened(audits: Mapping[str, Any]) -> Iterator[tuple[str, int | None]]:
    for name, value in audits.items():
        if isinstance(value, Mapping):
            yield from ((f"{name}.{key}", count) for key, count in value.items())
        elif isinstance(value, tuple):
            yield from ((f"{name}.{seat}", count) for seat, count in enumerate(value))
        else:
            yield name, value


def _escaped(cell: object) -> object:
    """Make a cell safe to open: a spreadsheet would run "=A1", and a terminal would obey an escape code."""
    if not isinstance(cell, str):
        return cell
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def audit_groups(audits: Audits) -> dict[str, list[tuple[str, str]]]:
    """Labels and figures under headings, for the terminal, the console and the service menu."""
    minutes = audits.play_us // (60 * SECOND)
    closest_us = audits.closest_race_us
    return {
        "Games": [
            ("Matches", f"{audits.matches:,}"),
            ("Solo matches", f"{audits.solo_matches:,}"),
            ("Rounds", f"{audits.rounds:,}"),
            *((f"Rounds of {game.title()}", f"{n:,}") for game, n in audits.rounds_by_game.items()),
            ("Interrupted rounds", f"{audits.interrupted_rounds:,}"),
            ("Play time", f"{minutes // 60:,} h {minutes % 60:02d} min"),
        ],
        "Rounds won": [
            *(
                (f"Player {seat + 1}", f"{n:,}")
                for seat, n in enumerate(audits.wins_by_seat)
                if n or seat < 2
            ),
            ("CPU", f"{audits.cpu_wins:,}"),
            ("Drawn", f"{audits.draws:,}"),
        ],
        "Race margins": [
            *((band.replace("_", " ").capitalize(), f"{n:,}") for band, n in audits.races_by_margin.items()),
            ("Closest", "none yet" if closest_us is None else f"{closest_us / MS:.3f} ms"),
        ],
        "Coins": [
            ("Coins", f"{audits.coins:,}"),
            ("Coins ever", f"{audits.coins_ever:,}"),
            ("Credits spent", f"{audits.credits_spent:,}"),
            ("Credits given back", f"{audits.credits_given_back:,}"),
            ("Credits left", f"{audits.credits:,}"),
        ],
    }
