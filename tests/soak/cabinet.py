"""A cabinet on real files that is drawn and heard, and that is started again as systemd would start it."""

from concurrent.futures import Future
from unittest import mock

from cabinet.clock import MS, SECOND
from cabinet.scenes.maintenance import HealthCheck, Maintenance, run_now
from cabinet.storage.backup.restore import finish_restore, kept_folders
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.records.totals import ResetTarget
from cabinet.storage.settings.store import SettingsStore
from cabinet.system.stick_backups import StickBackups
from tests.virtual_cabinet import CabinetUnderTest

_FINDINGS = (HealthCheck("board", "ok", "A Pi."), HealthCheck("power", "problem", "Low.", "Change it."))
_DRAWN_SHARE = 0.1  # of the frames after a scene's first
_DEVICE_CHANGE_MS = 30_000  # on average


class Stopped(Exception):
    """The service menu has shut the cabinet down, restarted it, or restored it."""


def _contents(records):
    return records.audits(), dict(records.boards()), records.roster.alphabetical(), records.totals.takings


class _RememberedBackups(StickBackups):
    """Notes what each backup should bring back."""

    def __init__(self, config, folder, cabinet, mount, held_by):
        super().__init__(config, folder, cabinet.settings_store, cabinet.records, mount)
        self.restored = None  # a key of `held_by`
        self._held_by = held_by

    def back_up(self):
        said = super().back_up()
        newest = max(file.name for file in self.on_stick())
        self._held_by[newest] = _contents(self._records)
        return said

    def restore(self, file, keep):
        warnings = super().restore(file, keep)
        self.restored = file.name
        return warnings


class SoakedCabinet(CabinetUnderTest):
    """Each `advance` is one frame, however long. Devices come and go meanwhile, unless `steady` is set."""

    def __init__(self, root, rng, devices, seen, held_by):
        """`held_by` has the records in each backup, by its name, and lasts from one start to the next."""
        self._config, self._folder = root / "cabinet.toml", root / "data"
        self._rng, self._devices, self._seen, self._held_by = rng, devices, seen, held_by
        self.steady = False
        self._jobs = []
        store = SettingsStore(self._config, self._folder, None)
        with mock.patch("cabinet.assemble.Speaker", devices.new_speaker):
            super().__init__(
                seed=rng.randrange(2**32),
                fps=4,
                size=(400, 240),
                data_dir=self._folder,
                settings_store=store,
                lamp_board=devices.lamp_board,
            )
        self.display.reserve_memory()
        self.loop.devices.look_for_pads()
        self._backups = _RememberedBackups(self._config, self._folder, self, devices.mount_stick, held_by)
        stop = self.machine.shut_down
        self.machine.start_login = stop
        self.machine.maintenance = Maintenance(
            self._start_job,
            run_doctor=lambda: _FINDINGS,
            restart=stop,
            backups=self._backups,
            restart_game=stop,
        )
        self._count_rounds()
        self._started_us = self.clock.now_us

    @property
    def seconds_up(self):
        return (self.clock.now_us - self._started_us) / SECOND

    def advance(self, ms):
        self.clock.now_us += round(ms * MS)
        if not self.steady and self._rng.random() < ms / _DEVICE_CHANGE_MS:
            self._devices.change_one()
        if self._jobs and self._rng.random() < 0.3:
            run_now(*self._jobs.pop(0))
        if self._seen.note(self.loop.step()) or self._rng.random() < _DRAWN_SHARE:
            self.loop.run_frame()
        self.loop.run_idle_tasks()
        if self.director.last_failure:
            raise self.director.last_failure
        if self.shutdowns:
            raise Stopped

    def stop(self):
        """Close it, and check that the disk has every finished round, or else just what was restored."""
        self._devices.forget_pads()
        self.close()
        self.settings_store.close()
        assert self.records.audits().rounds == self._rounds
        expected = _contents(self.records)
        if restored := self._backups.restored:
            assert finish_restore(self._folder)
            self._held_by[kept_folders(self._folder)[-1].name] = expected
            expected = self._held_by[restored]
        with RecordsStore(self._folder) as reopened:
            assert _contents(reopened) == expected
        with SettingsStore(self._config, self._folder, None) as reopened:
            assert reopened.notice is None
            assert restored or reopened.settings == self.machine.settings

    def _start_job(self, job):
        """It is done a few frames later."""
        self._jobs.append((job, Future()))
        return self._jobs[-1][1]

    def _count_rounds(self):
        self._rounds = self.records.audits().rounds  # that ended with a result, since the audits were reset
        reset, add_round = self.records.reset, self.records.add_round

        def counted_round(*arguments, **options):
            self._rounds += 1
            return add_round(*arguments, **options)

        def counted_reset(part):
            self._rounds *= part is not ResetTarget.AUDITS
            reset(part)

        self.records.reset, self.records.add_round = counted_reset, counted_round
