"""Records, audits and credits, as the frame loop sees them: every call answers from memory at once."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Self

from cabinet.settings.machine import StorageSettings
from cabinet.storage.database import NumberedRound
from cabinet.storage.disk import reason
from cabinet.storage.keeper import Keeper
from cabinet.storage.records import Audits, Board, Books, Part, RoundRecord, Score
from cabinet.storage.shelf import Shelf, replay_name

if TYPE_CHECKING:
    from cabinet.storage.replay import Replay

_log = logging.getLogger(__name__)

# While the disk refuses or stalls, this much waits for it. The totals and boards are never dropped.
_WAITING_ROUNDS = 10_000
_RECENT_REPLAYS = 16
_START_UP_SECONDS = 2  # the check of every page leaves the disk and the core to the game for this long


class Ledger:
    """The cabinet's memory. With no folder it saves nothing, for the demo and for tests.

    A thread of its own does the saving, and `flush` waits for that. Whatever goes wrong with the
    disk, play goes on and `notice` says so. Safe to call from any thread.
    """

    def __init__(self, folder: Path | None, replay_mb: int = StorageSettings().replay_mb) -> None:
        self.replay_mb = replay_mb  # may be changed at any time
        self._lock = threading.Lock()
        self._rounds: deque[NumberedRound] = deque(maxlen=_WAITING_ROUNDS)
        self._unshelved: deque[tuple[str, Replay]] = deque(maxlen=_RECENT_REPLAYS)
        self._recent: deque[tuple[str, Replay]] = deque(maxlen=_RECENT_REPLAYS)
        self._forget_through = 0
        self._champion: tuple[str, Replay | None] | None = None
        self._replay_trouble: str | None = None  # ends with the next replay that is saved
        self._save_queued = False
        self._closed = False
        self._needed = threading.Event()
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="ledger")
        self._disk = (Keeper(folder), Shelf(folder / "replays")) if folder else None
        self._books = self._confirmed = Books()
        if self._disk:
            keeper, shelf = self._disk
            self._books = keeper.open()
            if keeper.recovered or not self._books.count("round_number"):
                # The shelf may hold rounds that the books have forgotten. Their numbers are taken.
                missed = shelf.highest_number() - self._books.count("round_number")
                self._books = self._books.counted({"round_number": missed}) if missed > 0 else self._books
            self._confirmed = self._books
            self._later(lambda: self._load_champion(shelf))
            self._later(lambda: self._needed.wait(_START_UP_SECONDS))
            self._later(keeper.inspect)

    @property
    def notice(self) -> str | None:
        """A sentence for the screen: scores or replays are not being kept, or the records were restored."""
        if self._disk is None:
            return None
        keeper = self._disk[0]
        return keeper.trouble or self._replay_trouble or keeper.news

    @property
    def books(self) -> Books:
        """Everything at one moment. It is replaced, never altered."""
        return self._books

    def add_round(self, record: RoundRecord, replay: Replay | None = None) -> str | None:
        """Count a finished round. Gives its replay's name, for a `Score`, if the replay is being kept."""
        with self._lock:
            self._books = self._books.with_round(record)
            number = self._books.count("round_number")
            name = replay_name(number) if replay is not None and self.replay_mb else None
            if self._disk:
                self._rounds.append(NumberedRound(number, record))
            if name and replay is not None:
                self._recent.append((name, replay))
                self._unshelved.append((name, replay))
        self._changed()
        return name

    def add_match(self, humans: Collection[int]) -> None:
        """Count a match, given the seats that people played."""
        self._update(lambda books: books.counted({"matches": 1, "solo_matches": int(len(humans) == 1)}))

    def qualifies(self, board: Board, value: int) -> bool:
        """Whether this result earns a place. Equaling the last place does not."""
        return self._books.qualifies(board, value)

    def add_score(self, score: Score, instead_of: Score | None = None) -> None:
        """`instead_of` is an entry on the same board that this one signs or betters."""
        self._update(lambda books: books.with_score(score, instead_of))
        with self._lock:
            champion = self._books.champion()
            self._champion = next(
                (recent for recent in self._recent if champion and recent[0] == champion.replay),
                self._champion,
            )

    def boards(self) -> Mapping[Board, list[Score]]:
        return self._books.boards()

    def champion(self) -> Score | None:
        """The score whose round `champion_replay` gives."""
        return self._books.champion()

    def champion_replay(self) -> Replay | None:
        """The fastest win of all, if its replay could be loaded."""
        champion, loaded = self.champion(), self._champion
        return loaded[1] if champion and loaded and loaded[0] == champion.replay else None

    @property
    def credits(self) -> int:
        return self._books.count("credits")

    @property
    def coins_pending(self) -> int:
        """Coins paid toward the next credit."""
        return self._books.count("coins_pending")

    def add_coin(self, per_credit: int) -> None:
        self._update(lambda books: books.with_coin(per_credit))

    def spend_credits(self, count: int) -> bool:
        """Take this many credits, or none if there are too few."""
        with self._lock:
            if not 0 <= count <= self.credits:
                return False
            self._books = self._books.counted({"credits": -count, "credits_spent": count})
        self._changed()
        return True

    def audits(self) -> Audits:
        return self._books.audits()

    def reset(self, part: Part) -> None:
        with self._lock:
            self._books = self._books.without(part)
            if part is Part.AUDITS:
                self._forget_through = self._books.count("round_number")
        self._changed()

    def flush(self) -> bool:
        """Wait for the disk. True if everything so far is safely on it. Not for the frame loop."""
        if self._disk is None:
            return False
        self._needed.set()
        return self._writer.submit(self._save, *self._disk).result()

    def close(self) -> None:
        if self._disk and not self._closed:
            self._changed()  # one last try, if the disk has been refusing
            self._later(self._disk[0].close)
        self._closed = True
        self._writer.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _update(self, change: Callable[[Books], Books]) -> None:
        with self._lock:
            self._books = change(self._books)
        self._changed()

    def _changed(self) -> None:
        with self._lock:
            if (disk := self._disk) is None or self._save_queued:
                return
            self._save_queued = True
        self._needed.set()
        self._later(lambda: self._save(*disk))

    def _later(self, work: Callable[[], object]) -> None:
        self._writer.submit(work).add_done_callback(_log_failure)

    # The rest runs on the writer's thread.

    def _save(self, keeper: Keeper, shelf: Shelf) -> bool:
        with self._lock:
            self._save_queued = False
            books, rounds, forget_through = self._books, list(self._rounds), self._forget_through
            replays = list(self._unshelved)
        if books is self._confirmed:
            return True
        # Replays go first, so that no saved score names a file that a power cut kept from the disk.
        if keeper.writable:
            self._shelve(shelf, replays)
        if not keeper.save(books, rounds, forget_through):
            return False
        self._confirmed = books
        with self._lock:
            while self._rounds and self._rounds[0].number <= books.count("round_number"):
                self._rounds.popleft()
        self._load_champion(shelf)
        keeper.back_up_if_due()
        return True

    def _shelve(self, shelf: Shelf, replays: list[tuple[str, Replay]]) -> None:
        """A replay that cannot be saved must not cost the round its place in the books."""
        try:
            try:
                for name, replay in replays:
                    shelf.put(name, replay)
                    with self._lock:
                        if self._unshelved[0][0] == name:  # unless newer ones have pushed it out
                            self._unshelved.popleft()
                    self._replay_trouble = None
            finally:
                holders = {score.replay for score in (*self._books.scores, *self._confirmed.scores)}
                shelf.trim(self.replay_mb * 1_000_000, holders)
        except Exception as error:
            if not isinstance(error, OSError):  # the fault is not the disk's, so waiting will not mend it
                with self._lock:
                    self._unshelved.clear()
            trouble = f"Replays are not being kept: {reason(error)}."
            if trouble != self._replay_trouble:
                _log.warning("%s", trouble, exc_info=not isinstance(error, OSError))
            self._replay_trouble = trouble

    def _load_champion(self, shelf: Shelf) -> None:
        champion = self.champion()
        if champion and champion.replay and not (self._champion and self._champion[0] == champion.replay):
            loaded = (champion.replay, shelf.get(champion.replay))
            with self._lock:
                if self.champion() == champion:
                    self._champion = loaded


def _log_failure(done: Future[object]) -> None:
    if error := done.exception():
        _log.error("Saving the records failed.", exc_info=error)
