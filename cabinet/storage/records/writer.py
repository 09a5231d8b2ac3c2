"""The part of `RecordsStore` that waits for the disk: opening, saving, backing up and recovering."""

import contextlib
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import BinaryIO

from cabinet.storage.disk import reason, try_lock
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
_NOT_SAVING = "Scores are not being kept"


class RecordsWriter:
    """Writes one data folder's database, and turns each failure into a sentence for the screen.

    After `open`, every call must come from the same thread.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.writable = True  # false once it is known that this run must leave the folder alone
        self.recovered = False  # true if a damaged database was replaced
        self.failure: str | None = None  # why saves are failing; cleared by the next that works
        self.recovery_notice: str | None = None  # what was done about damaged records
        self._lock_file: BinaryIO | None = None
        self._database: Database | None = None
        self._saved = Totals()
        self._saves_since_backup = 0
        self._has_connected = False

    def open(self) -> Totals:
        """Return the totals to start from. It never raises: an error is reported in `failure`."""
        with contextlib.suppress(Unavailable):  # a read-only folder can still be read
            self._lock_folder()
        try:
            try:
                self._saved = database.read_current(self.folder)
            except Damaged:
                self._saved = self._open_damaged()
        except Newer:
            self._stop_saving("the records are from a newer Speed Cabinet, and were left untouched")
        except Unavailable as error:
            self._stop_saving(f"the records cannot be read ({error})")  # saving would write over them
        return self._saved

    def _open_damaged(self) -> Totals:
        """Restore the latest backup. If the folder cannot be written, only read the backup."""
        if self._lock_file is not None:
            with contextlib.suppress(Unavailable):
                return self._restore() or Totals()
        self._stop_saving("the records are damaged, and cannot be repaired on this disk")
        backup = database.best_backup(self.folder)
        return backup[1] if backup else Totals()

    def check_and_back_up(self) -> None:
        """The slow part of opening: read every page, and bring the backup up to date."""
        backed_up = Totals()
        with contextlib.suppress(Damaged, Newer, Unavailable):
            backed_up = database.read(self.folder / BACKUPS[0]) or backed_up
        if self._attempt(Database.check) and backed_up != self._saved:
            self._back_up()

    def save(self, totals: Totals, rounds: Sequence[NumberedRound], forget_through: int) -> bool:
        """Save as `Database.save` does. True if it is all on the disk; otherwise `failure` says why."""
        if not self._attempt(lambda opened: opened.save(totals, rounds, forget_through=forget_through)):
            return False
        # A change to a board makes a backup due at once.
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
        if self._lock_file:
            self._lock_file.close()

    def _back_up(self) -> None:
        # A disk with no room for a copy may still have room for scores, so this is no cause for a notice.
        failure = self.failure
        self._attempt(Database.back_up)
        if self.writable:
            self.failure = failure
        self._saves_since_backup = 0

    def _attempt(self, work: Callable[[Database], None]) -> bool:
        """Run `work` on the database, repairing that first if it is damaged. True if the work was done."""
        try:
            if not self._lock_folder():
                return False
            try:
                if self._has_other_records():
                    self._stop_saving("the records changed after the game started. Restart it")
                    return False
                work(self._connect())
            except Damaged:
                self._disconnect()
                if self._is_undamaged():
                    raise  # the file itself is fine, so restoring a backup would only lose rounds
                self._restore()
                # The totals in memory were read before the damage, and are newer than any backup.
                self._connect().save(self._saved, [])
                self.recovery_notice = (
                    "The records were damaged, and have been repaired. The damaged file was kept."
                )
                work(self._connect())
        except Newer:
            self._stop_saving("the records are from a newer Speed Cabinet, and were left untouched")
        except (Damaged, Unavailable) as error:
            self._disconnect()
            self._report(f"{_NOT_SAVING}: {error.__cause__ if isinstance(error, Damaged) else error}.")
        else:
            self.failure = None
            return True
        return False

    def _has_other_records(self) -> bool:
        """Whether the folder has records that `open` did not see, as when a disk is mounted late."""
        if self._has_connected:
            return False
        return database.read(self.folder / FILE) not in (None, self._saved)

    def _is_undamaged(self) -> bool:
        try:
            database.read_current(self.folder, thorough=True)
        except Damaged:
            return False
        return True

    def _lock_folder(self) -> bool:
        """Take the folder's lock, and return whether this cabinet may write.

        Without the lock, two cabinets on one folder would overwrite each other's totals.
        """
        if self.writable and self._lock_file is None:
            try:
                self._lock_file = try_lock(self.folder / "records.lock")
            except OSError as error:
                raise Unavailable(reason(error)) from error
            if self._lock_file is None:
                self._stop_saving("another Speed Cabinet is using the data folder")
        return self.writable

    def _restore(self) -> Totals | None:
        totals = database.restore(self.folder)
        self.recovered = True
        outcome = "the latest backup was restored" if totals else "there was no backup, so they start afresh"
        self.recovery_notice = f"The records were damaged, and {outcome}. The damaged file was kept."
        _log.warning("%s See %s.", self.recovery_notice, self.folder)
        return totals

    def _connect(self) -> Database:
        self._database = self._database or Database(self.folder)
        self._has_connected = True
        return self._database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _stop_saving(self, cause: str) -> None:
        """Write nothing more to the folder in this run, and say why."""
        if self.writable:
            self._report(f"{_NOT_SAVING}: {cause}.")
        self.writable = False

    def _report(self, failure: str) -> None:
        if failure != self.failure:
            _log.warning("%s See %s.", failure, self.folder)
        self.failure = failure
