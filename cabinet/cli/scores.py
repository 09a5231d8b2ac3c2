"""`scores`: the records, ratings and audits, for a person or for another program."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cabinet.cli.cabinet_files import finish_interrupted_restore
from cabinet.cli.installed_files import warn_if_the_game_has_other_files
from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.terminal import escape_controls, say
from cabinet.errors import BadInput, CabinetError
from cabinet.storage.data_files import REPLAYS_FOLDER
from cabinet.storage.paths import data_folder
from cabinet.storage.records import database, export
from cabinet.storage.records.audit_labels import audit_groups
from cabinet.storage.records.ratings import CPU_RATINGS
from cabinet.storage.records.roster import Roster
from cabinet.storage.records.totals import Totals
from cabinet.storage.settings.file import load_settings

_MOST_RIVALRIES = 10


def command(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print one CSV table.")] = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Print the records, ratings and audits. Safe while the cabinet is running."""
    if as_json and as_csv:
        raise BadInput("Give --json or --csv, not both.")
    warn_if_the_game_has_other_files(config, data_dir)
    finish_interrupted_restore(data_dir)
    load_settings(config, data_dir, overrides)
    folder = data_folder(data_dir)
    try:
        totals = _read_totals(folder)
    except database.Unavailable as error:
        raise CabinetError(f"Cannot read the records in {folder}: {error}.") from None
    if as_json:
        print(json.dumps(export.as_json(totals), indent=2))
    elif as_csv:
        print(export.as_csv(totals), end="")
    else:
        _print_text(totals, folder)


def _read_totals(folder: Path) -> Totals:
    """The totals, or their last good copy if the database is damaged.

    This never repairs the database, since a running cabinet may have it open.
    """
    try:
        return database.read_current(folder)
    except database.Damaged as error:
        backup = database.best_backup(folder)
        if backup is None:
            raise BadInput(
                f"{error} It has no good copy. The cabinet sets it aside when it next starts."
            ) from None
        say(f"{error} This is its last good copy, which the cabinet restores when it next starts.")
        return backup[1]


def _print_text(totals: Totals, folder: Path) -> None:
    width = max([3, *(len(totals.holder(score)) for score in totals.scores)])
    for board, scores in totals.boards().items():
        print(escape_controls(board.title))
        for place, score in enumerate(scores, start=1):
            name = totals.holder(score).ljust(width)
            line = f"  {place}  {name}  {board.format(score.value):>10}  {score.replay or ''}"
            print(escape_controls(line).rstrip())
        print()
    if not totals.scores:
        print("No records yet.\n")
    _print_players(totals.roster)
    for heading, rows in audit_groups(totals.audits()).items():
        print(heading)
        for label, figure in rows:
            print(escape_controls(f"  {label:<22}{figure:>14}"))
        print()
    print(escape_controls(f"Replays are in {folder / REPLAYS_FOLDER}"))


def _print_players(roster: Roster) -> None:
    if roster.players:
        marks = ", ".join(f"{level} {rating.points}" for level, rating in CPU_RATINGS.items())
        print(f"Ratings (the CPU: {marks})")
        for row in export.player_rows(roster):
            rating = f"{row['rating']:>4} +/- {row['uncertainty']:<3}" if row["place"] else "unrated"
            line = f"{row['place'] or '-':>3}  {row['name']:<10}  {rating:<12}"
            print(escape_controls(f"{line}  won {row['wins']} of {row['matches']}"))
        print()
    if rivalries := roster.rivalries()[:_MOST_RIVALRIES]:
        print("Rivalries")
        for leader, trailer, score in rivalries:
            print(escape_controls(f"  {leader.name:<10} {score.wins:>4} - {score.losses:<4} {trailer.name}"))
        print()
