"""Records, audits and credits, as the frame loop sees them: every call answers from memory at once."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self

from cabinet.settings.cabinet import StorageSettings
from cabinet.storage.disk import reason
from cabinet.storage.records.database import NumberedRound
from cabinet.storage.records.totals import Audits, Leaderboard, ResetTarget, RoundRecord, Score, Totals
from cabinet.storage.records.writer import RecordsWriter
from cabinet.storage.replays.folder import ReplayFolder, replay_name
from cabinet.storage.replays.replay_file import Replay

_log = logging.getLogger(__name__)

# While the disk refuses or stalls, this much waits for it. The totals and boards are never dropped.
_WAITING_ROUNDS = 10_000
_RECENT_REPLAYS = 16
_START_UP_SECONDS = 2  # the check of every page leaves the disk and the core to the game for this long


class RecordsStore:
    """The cabinet's memory. With no folder it saves nothing, for the demo and for tests.

    A thread of its own does the saving, and `flush` waits for that. Whatever goes wrong with the
    disk, play goes on and `notice` says so. Safe to call from any thread.
    """

    def __init__(self, folder: Path | None, replay_mb: int = StorageSettings().replay_mb) -> None:
        self.replay_mb = replay_mb  # may be changed at any time
        self._lock = threading.Lock()
        self._rounds: deque[NumberedRound] = deque(maxlen=_WAITING_ROUNDS)
        self._unsaved_replays: deque[tuple[str, Replay]] = deque(maxlen=_RECENT_REPLAYS)
        self._recent: deque[tuple[str, Replay]] = deque(maxlen=_RECENT_REPLAYS)
        self._forget_through = 0
        self._champion: tuple[str, Replay | None] | None = None
        self._replay_trouble: str | None = None  # ends with the next replay that is saved
        self._save_queued = False
        self._closed = False
        self._needed = threading.Event()
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="ledger")
        self._disk = (RecordsWriter(folder), ReplayFolder(folder / "replays")) if folder else None
        self._totals = self._confirmed = Totals()
        if self._disk:
            writer, replay_folder = self._disk
            self._totals = writer.open()
            if writer.recovered or not self._totals.count("round_number"):
                # The shelf may hold rounds that the books have forgotten. Their numbers are taken.
                missed = replay_folder.highest_number() - self._totals.count("round_number")
                self._totals = self._totals.counted({"round_number": missed}) if missed > 0 else self._totals
            self._confirmed = self._totals
            self._later(lambda: self._load_champion(replay_folder))
            self._later(lambda: self._needed.wait(_START_UP_SECONDS))
            self._later(writer.inspect)

    @property
    def notice(self) -> str | None:
        """A sentence for the screen: scores or replays are not being kept, or the records were restored."""
        if self._disk is None:
            return None
        writer = self._disk[0]
        return writer.trouble or self._replay_trouble or writer.news

    @property
    def totals(self) -> Totals:
        """Everything at one moment. It is replaced, never altered."""
        return self._totals

    def add_round(self, record: RoundRecord, replay: Replay | None = None) -> str | None:
        """Count a finished round. Gives its replay's name, for a `Score`, if the replay is being kept."""
        with self._lock:
            self._totals = self._totals.with_round(record)
            number = self._totals.count("round_number")
            name = replay_name(number) if replay is not None and self.replay_mb else None
            if self._disk:
                self._rounds.append(NumberedRound(number, record))
            if name and replay is not None:
                self._recent.append((name, replay))
                self._unsaved_replays.append((name, replay))
        self._changed()
        return name

    def add_match(self, humans: Collection[int]) -> None:
        """Count a match, given the seats that people played."""
        self._update(lambda totals: totals.counted({"matches": 1, "solo_matches": int(len(humans) == 1)}))

    def qualifies(self, board: Leaderboard, value: int) -> bool:
        """Whether this result earns a place. Equaling the last place does not."""
        return self._totals.qualifies(board, value)

    def add_score(self, score: Score, instead_of: Score | None = None) -> None:
        """`instead_of` is an entry on the same board that this one signs or betters."""
        self._update(lambda totals: totals.with_score(score, instead_of))
        with self._lock:
            champion = self._totals.champion()
            self._champion = next(
                (recent for recent in self._recent if champion and recent[0] == champion.replay),
                self._champion,
            )

    def boards(self) -> Mapping[Leaderboard, list[Score]]:
        return self._totals.boards()

    def champion(self) -> Score | None:
        """The score whose round `champion_replay` gives."""
        return self._totals.champion()

    def champion_replay(self) -> Replay | None:
        """The fastest win of all, if its replay could be loaded."""
        champion, loaded = self.champion(), self._champion
        return loaded[1] if champion and loaded and loaded[0] == champion.replay else None

    @property
    def credits(self) -> int:
        return self._totals.count("credits")

    @property
    def coins_pending(self) -> int:
        """Coins paid toward the next credit."""
        return self._totals.count("coins_pending")

    def add_coin(self, per_credit: int) -> None:
        self._update(lambda totals: totals.with_coin(per_credit))

    def spend_credits(self, count: int) -> bool:
        """Take this many credits, or none if there are too few."""
        with self._lock:
            if not 0 <= count <= self.credits:
                return False
            self._totals = self._totals.counted({"credits": -count, "credits_spent": count})
        self._changed()
        return True

    def audits(self) -> Audits:
        return self._totals.audits()

    def reset(self, part: ResetTarget) -> None:
        with self._lock:
            self._totals = self._totals.without(part)
            if part is ResetTarget.AUDITS:
                self._forget_through = self._totals.count("round_number")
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

    def _update(self, change: Callable[[Totals], Totals]) -> None:
        with self._lock:
            self._totals = change(self._totals)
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

    def _save(self, writer: RecordsWriter, replay_folder: ReplayFolder) -> bool:
        with self._lock:
            self._save_queued = False
            totals, rounds, forget_through = self._totals, list(self._rounds), self._forget_through
            replays = list(self._unsaved_replays)
        if totals is self._confirmed:
            return True
        # Replays go first, so that no saved score names a file that a power cut kept from the disk.
        if writer.writable:
            self._save_replays(replay_folder, replays)
        if not writer.save(totals, rounds, forget_through):
            return False
        self._confirmed = totals
        with self._lock:
            while self._rounds and self._rounds[0].number <= totals.count("round_number"):
                self._rounds.popleft()
        self._load_champion(replay_folder)
        writer.back_up_if_due()
        return True

    def _save_replays(self, replay_folder: ReplayFolder, replays: list[tuple[str, Replay]]) -> None:
        """A replay that cannot be saved must not cost the round its place in the books."""
        try:
            try:
                for name, replay in replays:
                    replay_folder.put(name, replay)
                    with self._lock:
                        if self._unsaved_replays[0][0] == name:  # unless newer ones have pushed it out
                            self._unsaved_replays.popleft()
                    self._replay_trouble = None
            finally:
                holders = {score.replay for score in (*self._totals.scores, *self._confirmed.scores)}
                replay_folder.trim(self.replay_mb * 1_000_000, holders)
        except Exception as error:
            if not isinstance(error, OSError):  # the fault is not the disk's, so waiting will not mend it
                with self._lock:
                    self._unsaved_replays.clear()
            trouble = f"Replays are not being kept: {reason(error)}."
            if trouble != self._replay_trouble:
                _log.warning("%s", trouble, exc_info=not isinstance(error, OSError))
            self._replay_trouble = trouble

    def _load_champion(self, replay_folder: ReplayFolder) -> None:
        champion = self.champion()
        if champion and champion.replay and not (self._champion and self._champion[0] == champion.replay):
            loaded = (champion.replay, replay_folder.get(champion.replay))
            with self._lock:
                if self.champion() == champion:
                    self._champion = loaded


def _log_failure(done: Future[object]) -> None:
    if error := done.exception():
        _log.error("Saving the records failed.", exc_info=error)
