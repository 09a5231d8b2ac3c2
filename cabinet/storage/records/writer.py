"""The ledger's half that waits for the disk: opening, saving, backing up and recovering."""

import contextlib
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import BinaryIO

from cabinet.storage.disk import claim, reason
from cabinet.storage.records import database
from cabinet.storage.records.database import (
    BACKUPS,
    FILE,
    Damaged,
    Database,
    Newer,
    NumberedRound,
    Unavailable,
)
from cabinet.storage.records.totals import Totals

_log = logging.getLogger(__name__)

SAVES_PER_BACKUP = 50
_NOT_KEPT = "Scores are not being kept"


class RecordsWriter:
    """One data folder's database. After `open`, every call must come from one and the same thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.writable = True  # false once it is known that this run must leave the folder alone
        self.recovered = False
        self.trouble: str | None = None  # ends with the next good save
        self.news: str | None = None  # what became of damaged records
        self._claim: BinaryIO | None = None
        self._database: Database | None = None
        self._saved = Totals()
        self._saves_since_backup = 0
        self._has_connected = False

    def open(self) -> Totals:
        """The books to start from. Never raises: whatever is wrong becomes `trouble`."""
        with contextlib.suppress(Unavailable):  # a read-only folder can still be read
            self._take_folder()
        try:
            try:
                self._saved = database.read_current(self.folder)
            except Damaged:
                self._saved = self._open_damaged()
        except Newer:
            self._give_up("the records are from a newer Speed Cabinet, and were left untouched")
        except Unavailable as error:
            self._give_up(f"the records cannot be read ({error})")  # saving would write over them
        return self._saved

    def _open_damaged(self) -> Totals:
        if self._claim is not None:
            with contextlib.suppress(Unavailable):
                return self._restore() or Totals()
        self._give_up("the records are damaged, and cannot be repaired on this disk")
        backup = database.best_backup(self.folder)
        return backup[1] if backup else Totals()

    def inspect(self) -> None:
        """The slow part of opening: read every page, and bring the backup up to date."""
        backed_up = Totals()
        with contextlib.suppress(Damaged, Newer, Unavailable):
            backed_up = database.read(self.folder / BACKUPS[0]) or backed_up
        if self._attempt(Database.check) and backed_up != self._saved:
            self._back_up()

    def save(self, totals: Totals, rounds: Sequence[NumberedRound], forget_through: int) -> bool:
        """True once it is all on the disk."""
        if not self._attempt(lambda opened: opened.save(totals, rounds, forget_through=forget_through)):
            return False
        self._saves_since_backup += SAVES_PER_BACKUP if totals.scores != self._saved.scores else 1
        self._saved = totals
        return True

    def back_up_if_due(self) -> None:
        if self._saves_since_backup >= SAVES_PER_BACKUP:
            self._back_up()

    def close(self) -> None:
        if self._saves_since_backup:
            self._back_up()
        self._disconnect()
        self.writable = False
        if self._claim:
            self._claim.close()

    def _back_up(self) -> None:
        # A disk with no room for a copy may still have room for scores, so this is no cause for a notice.
        trouble = self.trouble
        self._attempt(Database.back_up)
        if self.writable:
            self.trouble = trouble
        self._saves_since_backup = 0

    def _attempt(self, work: Callable[[Database], None]) -> bool:
        try:
            if not self._take_folder():
                return False
            try:
                if self._is_someone_elses():
                    self._give_up("the records changed after the game started. Restart it")
                    return False
                work(self._connect())
            except Damaged:
                self._disconnect()
                if self._is_whole():
                    raise  # the fault is elsewhere, and a backup would only lose history
                self._restore()
                # The totals and boards in memory were read while whole, and are newer than any backup.
                self._connect().save(self._saved, [])
                self.news = "The records were damaged, and have been repaired. The damaged file was kept."
                work(self._connect())
        except Newer:
            self._give_up("the records are from a newer Speed Cabinet, and were left untouched")
        except (Damaged, Unavailable) as error:
            self._disconnect()
            self._tell(f"{_NOT_KEPT}: {error.__cause__ if isinstance(error, Damaged) else error}.")
        else:
            self.trouble = None
            return True
        return False

    def _is_someone_elses(self) -> bool:
        """A disk that is mounted after `open` brings records with it, which a save would replace."""
        if self._has_connected:
            return False
        return database.read(self.folder / FILE) not in (None, self._saved)

    def _is_whole(self) -> bool:
        try:
            database.read_current(self.folder, thorough=True)
        except Damaged:
            return False
        return True

    def _take_folder(self) -> bool:
        """Two cabinets on one folder would each write over the other's totals."""
        if self.writable and self._claim is None:
            try:
                self._claim = claim(self.folder / "records.lock")
            except OSError as error:
                raise Unavailable(reason(error)) from error
            if self._claim is None:
                self._give_up("another Speed Cabinet is using the data folder")
        return self.writable

    def _restore(self) -> Totals | None:
        totals = database.restore(self.folder)
        self.recovered = True
        outcome = "the latest backup was restored" if totals else "there was no backup, so they start afresh"
        self.news = f"The records were damaged, and {outcome}. The damaged file was kept."
        _log.warning("%s See %s.", self.news, self.folder)
        return totals

    def _connect(self) -> Database:
        self._database = self._database or Database(self.folder)
        self._has_connected = True
        return self._database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _give_up(self, cause: str) -> None:
        if self.writable:
            self._tell(f"{_NOT_KEPT}: {cause}.")
        self.writable = False

    def _tell(self, trouble: str) -> None:
        if trouble != self.trouble:
            _log.warning("%s See %s.", trouble, self.folder)
        self.trouble = trouble
