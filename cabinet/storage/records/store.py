"""`RecordsStore`: the scores, players, audits and credits of a running cabinet."""

import contextlib
import json
import logging
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from cabinet.settings.cabinet import StorageSettings
from cabinet.storage.data_files import REPLAYS_FOLDER
from cabinet.storage.disk import reason
from cabinet.storage.periodic import PeriodicCheck
from cabinet.storage.records.database import NumberedRound
from cabinet.storage.records.leaderboards import Leaderboard, Score
from cabinet.storage.records.match_results import PlayerChange, SeatResult, apply_match
from cabinet.storage.records.players import Player
from cabinet.storage.records.roster import Roster
from cabinet.storage.records.totals import Audits, ResetTarget, RoundRecord, Totals
from cabinet.storage.records.writer import RecordsWriter
from cabinet.storage.replays.folder import ReplayFolder, replay_name
from cabinet.storage.replays.replay_file import Replay

_log = logging.getLogger(__name__)

# How much is held in memory while the disk is failing or slow. The totals and boards are never dropped.
_MOST_UNSAVED_ROUNDS = 10_000
_RECENT_REPLAYS = 16
_RECENT_MOMENTS = 4000  # in all of those. Each takes about 2 kB, and a long round of mashing has thousands
_CHECK_DELAY_SECONDS = 2  # the full check of the database waits this long, so as not to slow the start


class RecordsStore:
    """Holds the records in memory, so that calls return at once, and saves them on its own thread.

    `flush` waits for the saves. Whatever goes wrong with the disk, play goes on and `notice` says so. With no
    folder it saves nothing, for the demo and for tests. Safe to call from any thread.

    Pass `real_time=False` on a virtual clock. `champion_replay` then waits until the replay is loaded, so
    that a seeded run shows the same pages however slow the disk is.
    """

    def __init__(
        self, folder: Path | None, replay_mb: int = StorageSettings().replay_mb, *, real_time: bool = True
    ) -> None:
        self.replay_mb = replay_mb  # may be changed at any time
        self._real_time = real_time
        self._lock = threading.RLock()
        self._unsaved_rounds: deque[NumberedRound] = deque(maxlen=_MOST_UNSAVED_ROUNDS)
        self._unsaved_replays: deque[tuple[str, Replay]] = deque(maxlen=_RECENT_REPLAYS)
        self._recent_replays: deque[tuple[str, Replay]] = deque(maxlen=_RECENT_REPLAYS)
        self._forget_through = 0
        self._champion: tuple[str, Replay | None] | None = None
        self._replay_failure: str | None = None  # cleared when a replay is next saved
        self._lost_replays_notice: str | None = None
        self._periodic_check: PeriodicCheck | None = None
        self._save_queued = False
        self._closed = False
        self._disk_wanted = threading.Event()
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="records")
        self._disk = (RecordsWriter(folder), ReplayFolder(folder / REPLAYS_FOLDER)) if folder else None
        self._totals = self._saved_totals = Totals()
        if self._disk:
            writer, replay_folder = self._disk
            self._totals = writer.open()
            if writer.recovered or not self._totals.count("round_number"):
                # The replay folder may have files for rounds that are no longer in the database. Skip their
                # numbers, so that new replays do not overwrite them.
                missed = replay_folder.highest_number() - self._totals.count("round_number")
                self._totals = self._totals.counted({"round_number": missed}) if missed > 0 else self._totals
            self._saved_totals = self._totals
            self._in_background(lambda: self._load_champion(replay_folder))
            self._in_background(lambda: self._disk_wanted.wait(_CHECK_DELAY_SECONDS))
            self._in_background(writer.check_and_back_up)
            self._in_background(lambda: self._list_replays(writer, replay_folder))
            self._periodic_check = PeriodicCheck(
                self._worker, lambda: self._check_files(writer, replay_folder)
            )

    @property
    def notice(self) -> str | None:
        """A sentence for the screen: scores or replays are not being kept, or the records were restored."""
        if self._disk is None:
            return None
        writer = self._disk[0]
        return writer.failure or self._replay_failure or writer.recovery_notice or self._lost_replays_notice

    @property
    def totals(self) -> Totals:
        """The current totals. A change replaces this object, so it is safe to hold on to."""
        return self._totals

    def in_one_save(self) -> contextlib.AbstractContextManager[object]:
        """The changes made in this `with` block reach the disk together. Do not `flush` inside it."""
        return self._lock

    def start_match(self, humans: int, credits: int = 0) -> None:
        """Count a match that this many people play, and take its credits."""
        self._update(lambda totals: totals.with_match_started(humans, credits))

    def deal_round(self) -> None:
        """Note that a round is on the table, so that it is counted even if it never gets a result."""
        self._update(Totals.with_round_dealt)

    def end_match(self) -> None:
        """The players have finished or left the match, so its credits stay spent."""
        self._update(Totals.with_match_ended)

    def refund_match(self) -> None:
        """Give back the credits of the match in progress, if there is one, and end it."""
        if self._totals.with_match_refunded() is not self._totals:
            self._update(Totals.with_match_refunded)

    def add_round(
        self, record: RoundRecord, replay: Replay | None = None, *, ends_match: bool = False
    ) -> str | None:
        """Count a finished round. Returns its replay's file name, for a `Score`, if it will be saved."""
        with self._lock:
            self._totals = self._totals.with_round(record)
            if ends_match:  # in the same save, so that no power cut can refund a match that was played out
                self._totals = self._totals.with_match_ended()
            number = self._totals.count("round_number")
            name = replay_name(number) if replay is not None and self.replay_mb else None
            if self._disk:
                self._unsaved_rounds.append(NumberedRound(number, record))
            if name and replay is not None:
                self._remember_replay(name, replay)
                self._unsaved_replays.append((name, replay))
        self._queue_save()
        return name

    def _remember_replay(self, name: str, replay: Replay) -> None:
        recent = self._recent_replays
        recent.append((name, replay))
        while len(recent) > 1 and sum(len(each.moments) for _name, each in recent) > _RECENT_MOMENTS:
            recent.popleft()

    def qualifies(self, board: Leaderboard, value: int) -> bool:
        """Whether this result earns a place. Equaling the last place does not."""
        return self._totals.qualifies(board, value)

    def add_score(self, score: Score, instead_of: Score | None = None) -> None:
        """Put a score on its board, if it earns a place.

        `instead_of` is an earlier entry that this one replaces, to add initials or to improve on it.
        """
        self._update(lambda totals: totals.with_score(score, instead_of))
        with self._lock:
            champion = self._totals.champion()
            self._champion = next(
                (recent for recent in self._recent_replays if champion and recent[0] == champion.replay),
                self._champion,
            )

    def strike_score(self, score: Score) -> None:
        """Take one score off its board."""
        self._update(lambda totals: totals.without_score(score))

    def boards(self) -> Mapping[Leaderboard, list[Score]]:
        return self._totals.boards()

    def champion(self) -> Score | None:
        """The fastest win that has a replay, which `champion_replay` returns."""
        return self._totals.champion()

    def champion_replay(self) -> Replay | None:
        """The replay of `champion`, if it could be loaded."""
        if not self._real_time and self.champion():
            self.flush()
        champion, loaded = self.champion(), self._champion
        return loaded[1] if champion and loaded and loaded[0] == champion.replay else None

    @property
    def roster(self) -> Roster:
        """The players as they are now. A change replaces this object."""
        return self._totals.roster

    def add_player(self, name: str, emblem: str) -> Player:
        """Raises PlayerError if the name is unusable or taken, or there is no room."""
        roster = self._update_roster(lambda roster: roster.with_new_player(name, emblem))
        return roster.players[roster.last_id]

    def mark_seen(self, *player_ids: int) -> None:
        self._update_roster(lambda roster: roster.with_seen(player_ids))

    def set_rung(self, player_id: int, preset: str, rung: int) -> None:
        self._update_roster(lambda roster: roster.with_rung(player_id, preset, rung))

    def rename_player(self, player_id: int, name: str) -> None:
        """Raises PlayerError, as do `merge_players` and `delete_player`."""
        self._update_roster(lambda roster: roster.with_name(player_id, name))

    def merge_players(self, duplicate_id: int, kept_id: int) -> None:
        self._update(lambda totals: totals.with_players_merged(duplicate_id, kept_id))

    def delete_player(self, player_id: int) -> None:
        self._update(lambda totals: totals.without_player(player_id))

    def add_match_result(
        self,
        seats: Sequence[SeatResult],
        winner: int | None,
        *,
        rated: bool,
        sets_bests: bool,
    ) -> dict[int, PlayerChange]:
        """Record a finished match, and return what changed for each known player, by seat."""
        with self._lock:
            totals = self._totals
            roster, changes = apply_match(totals.roster, seats, winner, rated=rated, sets_bests=sets_bests)
            self._totals = replace(totals, roster=roster)
        self._queue_save()
        return changes

    @property
    def party(self) -> Any:
        """A copy of the party in progress, or None. It may be set to anything that JSON can hold."""
        return json.loads(self._totals.party_json or "null")

    @party.setter
    def party(self, party: object) -> None:
        party_json = None if party is None else json.dumps(party)
        self._update(lambda totals: replace(totals, party_json=party_json))

    @property
    def credits(self) -> int:
        return self._totals.count("credits")

    @property
    def coins_pending(self) -> int:
        """Coins paid toward the next credit."""
        return self._totals.count("coins_pending")

    def add_coin(self, per_credit: int) -> None:
        self._update(lambda totals: totals.with_coin(per_credit))

    def add_service_credit(self) -> None:
        self._update(Totals.with_service_credit)

    def mark_collection(self) -> int:
        """Start the takings again from nothing. Returns the coins that were collected."""
        return self._update(Totals.with_collection).count("last_collection")

    def audits(self) -> Audits:
        return self._totals.audits()

    def reset(self, part: ResetTarget) -> None:
        with self._lock:
            self._totals = self._totals.without(part)
            if part is ResetTarget.AUDITS:
                self._forget_through = self._totals.count("round_number")
        self._queue_save()

    def flush(self) -> bool:
        """Wait for the disk, so not in the frame loop. True if the next start will find all the records."""
        if self._disk is None:
            return False
        self._disk_wanted.set()
        return self._worker.submit(self._save, *self._disk).result()

    def close(self) -> None:
        if self._periodic_check:
            self._periodic_check.stop()
        if self._disk and not self._closed:
            self._queue_save()  # one last try, if the disk has been failing or the files have just gone
            self._in_background(self._disk[0].close)
        self._closed = True
        self._worker.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _update(self, change: Callable[[Totals], Totals]) -> Totals:
        with self._lock:
            changed = self._totals = change(self._totals)
        self._queue_save()
        return changed

    def _update_roster(self, change: Callable[[Roster], Roster]) -> Roster:
        return self._update(lambda totals: replace(totals, roster=change(totals.roster))).roster

    def _queue_save(self) -> None:
        with self._lock:
            if (disk := self._disk) is None or self._save_queued:
                return
            self._save_queued = True
        self._disk_wanted.set()
        self._in_background(lambda: self._save(*disk))

    def _in_background(self, work: Callable[[], object]) -> None:
        self._worker.submit(work).add_done_callback(_log_failure)

    # The methods below run on the worker thread.

    def _list_replays(self, writer: RecordsWriter, replay_folder: ReplayFolder) -> None:
        """Learn which replays there are, so that their loss would be noticed."""
        if writer.is_in_place():
            with contextlib.suppress(OSError):  # the next save reports it
                replay_folder.refresh()

    def _check_files(self, writer: RecordsWriter, replay_folder: ReplayFolder) -> None:
        """Save again if the files have gone. A failing disk is retried only when there is more to save."""
        if writer.failure is None and (not writer.is_in_place() or replay_folder.has_changed()):
            self._queue_save()

    def _save(self, writer: RecordsWriter, replay_folder: ReplayFolder) -> bool:
        """Save whatever is unsaved. True if the records are now all on the disk."""
        with self._lock:
            self._save_queued = False
            totals, rounds, forget_through = self._totals, list(self._unsaved_rounds), self._forget_through
        if not writer.owns_folder():
            return False
        # Replays are saved first, so that a power cut cannot leave a score whose replay is missing.
        if totals is not self._saved_totals or replay_folder.has_changed():
            self._save_replays(replay_folder)
        if totals is self._saved_totals and writer.is_in_place():
            return True
        if not writer.save(totals, rounds, forget_through):
            return False
        self._saved_totals = totals
        with self._lock:
            while self._unsaved_rounds and self._unsaved_rounds[0].number <= totals.count("round_number"):
                self._unsaved_rounds.popleft()
        if replay_folder.has_changed():  # the folder was moved while the totals were being saved
            self._save_replays(replay_folder)
        self._load_champion(replay_folder)
        writer.back_up_if_due()
        return True

    def _save_replays(self, replay_folder: ReplayFolder) -> None:
        """Save replays and delete old ones. A failure only sets a notice, so the round is still counted."""
        try:
            try:
                self._save_lost_replays(replay_folder, replay_folder.refresh())
                with self._lock:
                    replays = list(self._unsaved_replays)
                for name, replay in replays:
                    replay_folder.put(name, replay)
                    with self._lock:
                        if self._unsaved_replays[0][0] == name:  # unless newer ones have pushed it out
                            self._unsaved_replays.popleft()
                    self._replay_failure = None
            finally:
                named_by_scores = {
                    score.replay for score in (*self._totals.scores, *self._saved_totals.scores)
                }
                replay_folder.trim(self.replay_mb * 1_000_000, named_by_scores)
        except Exception as error:
            if not isinstance(error, OSError):  # not a disk error, so trying again would not help
                with self._lock:
                    self._unsaved_replays.clear()
            failure = f"Replays are not being kept: {reason(error)}."
            if failure != self._replay_failure:
                _log.warning("%s", failure, exc_info=not isinstance(error, OSError))
            self._replay_failure = failure

    def _save_lost_replays(self, replay_folder: ReplayFolder, lost: set[str]) -> None:
        """Save again those of the lost replays that are still in memory, and give notice of any others."""
        with self._lock:
            in_memory = dict([*filter(None, [self._champion]), *self._recent_replays])
        try:
            for name in sorted(lost):
                if replay := in_memory.get(name):
                    replay_folder.put(name, replay)
        finally:
            if not all(name in replay_folder for name in lost):
                self._lost_replays_notice = (
                    "The replays folder was removed or replaced, so older replays are gone."
                )
                _log.warning("%s", self._lost_replays_notice)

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
