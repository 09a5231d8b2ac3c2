import errno
import itertools
import os
import shutil

import pytest

from cabinet.errors import CabinetError
from cabinet.storage.backup import layout
from cabinet.storage.backup import restore as restore_module
from cabinet.storage.backup.restore import finish_restore, kept_folders, open_source, restore
from tests.storage.backup.cabinets import SAMPLE, Files, used_cabinet


def restore_sample(config, folder):
    with open_source(SAMPLE) as backup:
        return restore(backup, config, folder)


class PowerCut(BaseException):
    pass


def cut_power(patch, after_steps):
    """From that step on, nothing more reaches the disk, not even a clean-up."""
    steps = itertools.count()

    def guarded(real):
        def call(*arguments, **options):
            if next(steps) >= after_steps:
                raise PowerCut
            return real(*arguments, **options)

        return call

    for name in ("rename", "replace", "unlink", "mkdir", "rmdir"):
        patch.setattr(os, name, guarded(getattr(os, name)))
    patch.setattr(os, "fsync", guarded(lambda _descriptor: None))


def test_a_power_cut_at_any_step_leaves_the_old_cabinet_or_the_new_with_the_old_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    old = used_cabinet(tmp_path / "old").state()
    restore_sample(*Files.under(tmp_path / "new"))
    new, outcomes = Files.under(tmp_path / "new").state(), []
    for step in itertools.count():
        files = Files.under(shutil.copytree(tmp_path / "old", tmp_path / str(step)))
        with monkeypatch.context() as patch:
            cut_power(patch, step)
            try:
                restore_sample(*files)
                break
            except PowerCut:
                pass
        finish_restore(files.folder)
        kept = [Files(folder / layout.SETTINGS, folder).state() for folder in kept_folders(files.folder)]
        assert (files.state(), kept) in ((old, []), (new, [old])), step
        assert not list(files.folder.glob(".restore*"))
        outcomes.append(bool(kept))
    assert outcomes == sorted(outcomes)
    assert min(outcomes.count(False), outcomes.count(True)) > 10


def test_a_restore_is_called_off_if_the_settings_cannot_be_saved(tmp_path, monkeypatch):
    files = used_cabinet(tmp_path)
    before, save = files.state(), restore_module.save_atomically

    def save_unless_settings(path, data):
        if path == files.config:
            raise OSError(errno.ENOSPC, "No space left on device")
        save(path, data)

    monkeypatch.setattr(restore_module, "save_atomically", save_unless_settings)
    with pytest.raises(CabinetError, match=r"no space left on device\. Nothing was changed"):
        restore_sample(*files)
    assert not finish_restore(files.folder)
    assert files.state() == before


def test_a_restore_that_would_fill_the_disk_is_refused(tmp_path, monkeypatch):
    files = used_cabinet(tmp_path)
    before, usage = files.state(), shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage._replace(free=1_000_000))
    with pytest.raises(CabinetError, match="needs 5 MB free"):
        restore_sample(*files)
    assert files.state() == before


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give files away")
def test_a_restore_by_root_leaves_every_file_to_the_games_user(tmp_path):
    files = used_cabinet(tmp_path)
    for path in (tmp_path, *tmp_path.rglob("*")):
        os.chown(path, 1, 1)
    assert restore_sample(*files).kept
    assert [path for path in tmp_path.rglob("*") if path.stat().st_uid != 1] == []
