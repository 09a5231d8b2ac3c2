"""The settings of a running cabinet, which has to start whatever state its file is in."""

import contextlib
import logging
import os
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

from cabinet.errors import BadInput, CabinetError
from cabinet.settings import Settings
from cabinet.settings.build import Values, build, parse_all, values_of
from cabinet.storage.disk import save_atomically
from cabinet.storage.paths import config_path
from cabinet.storage.settings.file import (
    check_paths,
    combine,
    last_good_path,
    parse_overrides,
    read_file,
    remember,
    save_changes,
)
from cabinet.storage.settings.text import SettingsText

_log = logging.getLogger(__name__)


class SettingsStore:
    """Holds the settings in force, and saves changes on a thread of its own. Safe on any thread.

    `settings` is replaced, never altered, so `is` tells whether anything changed. `notice` is a
    sentence for the screen while something is wrong. `first_start` is true until `note_first_start`
    has been called in some run, unless the owner has given a pin map of their own.
    """

    def __init__(self, config: Path | None, data_dir: Path | None, overrides: list[str] | None) -> None:
        last_good = last_good_path(config, data_dir)
        # A name that has worked before is no slip of the keyboard, so its file's loss must not stop the game.
        check_paths(None if os.path.exists(last_good) else config, data_dir)  # noqa: PTH110 (never raises)
        given = parse_overrides(overrides)
        self._begin(config_path(config), last_good)
        self._named = config is not None
        file = self._read()
        self.settings = combine(file, given)
        standard_wiring = self.settings.pins == Settings().pins
        self.first_start = False
        with contextlib.suppress(OSError):  # a data folder that cannot be read has had its first start
            self.first_start = standard_wiring and self.notice is None and not self._started.exists()
        self._values = (file.values if file else {}) | given

    @classmethod
    def in_memory(cls, settings: Settings | None = None, *, first_start: bool = False) -> Self:
        """A store that saves nothing, for the demo and for tests."""
        store = cls.__new__(cls)
        store._begin(None, Path())
        store.first_start = first_start
        store.settings = settings or Settings()
        store._values = values_of(store.settings)
        return store

    def _begin(self, path: Path | None, last_good: Path) -> None:
        self.notice: str | None = None
        self._path = path
        self._last_good = last_good
        self._started = last_good.parent / "started"
        self._lock = threading.Lock()
        self._unsaved: Values | None = None
        self._saver = ThreadPoolExecutor(max_workers=1, thread_name_prefix="settings")

    def _read(self) -> SettingsText | None:
        assert self._path is not None
        try:
            file = _read_good(self._path)
            self._refuse_if_lost(file)
        except BadInput as error:
            try:
                file = _read_good(self._last_good)
            except BadInput:
                file = None
            self._tell(f"Running on the {'last good' if file else 'default'} settings. {error}")
        else:
            if file:
                self._saver.submit(remember, file, self._last_good)
        return file

    def _refuse_if_lost(self, file: SettingsText | None) -> None:
        """An editor's save that is cut short leaves an empty file, which would quietly lose the pin map.

        So would a named file that is gone. Deleting the usual one is how to get the defaults back.
        """
        lost = not file.text.strip() if file else self._named
        if lost and (last_good := read_file(self._last_good)) and last_good.values:
            fix = f"Put it back, or copy {self._last_good} there."
            if not self._named:
                fix = "Delete it to go back to the defaults."
            raise BadInput(f"{self._path} is {'empty' if file else 'missing'}. {fix}")

    def note_first_start(self) -> None:
        """Make this the last first start, and leave the owner a commented file if there is none."""
        if self._path is not None:
            self._saver.submit(self._mark_started, self._path)

    def _mark_started(self, path: Path) -> None:
        with contextlib.suppress(OSError, CabinetError):  # at worst the wizard is offered again
            save_atomically(self._started, b"")
            if not path.exists():
                remember(save_changes(path, {}), self._last_good)

    def change(self, changes: Mapping[str, object]) -> None:
        """Put values, or text that spells them, in force at once. On BadInput, nothing has changed."""
        values = parse_all(changes)
        with self._lock:
            self.settings = build(self._values | values)
            self._values |= values
            self._unsaved = (self._unsaved or {}) | values
        if self._path is not None:
            self._saver.submit(self._save, self._path)

    def _save(self, path: Path) -> None:
        with self._lock:
            changes, self._unsaved = self._unsaved, None
        if changes is None:  # an earlier save took these along
            return
        try:
            self._refuse_if_lost(read_file(path))
            file = save_changes(path, changes)
        except CabinetError as error:
            with self._lock:
                self._unsaved = changes | (self._unsaved or {})
            self._tell(f"Changes to the settings last only until the cabinet is switched off. {error}")
        else:
            remember(file, self._last_good)
            self.notice = None

    def _tell(self, notice: str) -> None:
        if notice != self.notice:
            _log.warning("%s", notice)
        self.notice = notice

    def flush(self) -> None:
        """Wait until every change so far has been saved, or has failed and left a notice."""
        self._saver.submit(lambda: None).result()

    def close(self) -> None:
        self._saver.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


def _read_good(path: Path) -> SettingsText | None:
    if file := read_file(path):
        file.settings()
    return file
