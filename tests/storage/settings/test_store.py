import os
import shutil
import threading

import pytest

from cabinet.errors import BadInput
from cabinet.settings import Settings
from cabinet.storage.settings.file import load_settings, save_changes
from cabinet.storage.settings.store import SettingsStore
from tests.waiting import until


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path)
    return tmp_path / "cabinet.toml"


@pytest.fixture
def start(file):
    return lambda *overrides, config=None: SettingsStore(config, file.parent / "data", list(overrides))


def test_the_first_start_comes_once_and_leaves_a_file_to_edit(start, file):
    with start() as store:
        assert store.first_start
        store.note_first_start()
    with start() as store:
        assert not store.first_start
    assert load_settings(file, None, None) == Settings()


def test_settings_made_beforehand_leave_it_the_first_start_unless_they_give_the_wiring(start, file):
    for changes, expected in (({"screen.rotation": 90}, True), ({"pins.start": 8}, False)):
        save_changes(file, changes)
        with start() as store:
            assert store.first_start is expected


@pytest.mark.parametrize("damage", [b"[sou\0\0\0", b"", b"[pins]\nstart = 17"])
def test_a_damaged_file_gives_the_last_good_settings_and_is_never_overwritten(start, file, damage):
    file.write_text("[sound]\nvolume = 20")
    start().close()
    file.write_bytes(damage)
    with start() as store:
        assert store.settings.sound.volume == 20
        assert "last good settings" in store.notice
        assert str(file) in store.notice
        assert not store.first_start
        store.change({"sound.volume": 30})
        store.flush()
        assert store.settings.sound.volume == 30
        assert "only until" in store.notice
    assert file.read_bytes() == damage


def test_the_last_good_settings_include_changes_made_in_the_menu(start, file):
    with start() as store:
        store.change({"screen.rotation": "180"})
    file.write_text("???")
    with start() as store:
        assert store.settings.screen.rotation == 180


def test_a_damaged_file_does_not_borrow_another_files_last_good_settings(start, file):
    other = file.with_name("other.toml")
    other.write_text("[sound]\nvolume = 20")
    start(config=other).close()
    file.write_text("[pins]\nstart = 17")
    with start() as store:
        assert store.settings == Settings()
        assert "default settings" in store.notice


def test_a_wrong_call_still_stops_the_cabinet(start, file):
    with pytest.raises(BadInput, match="--set"):
        start("pins.start=17")
    with pytest.raises(BadInput, match="no settings file"):
        start(config=file)


def test_a_refused_change_changes_nothing(start, file):
    with start() as store:
        with pytest.raises(BadInput, match="GPIO17"):
            store.change({"sound.volume": 10, "pins.start": 17})
        store.change({"sound.attract": "yes"})
        assert store.settings.sound.volume == load_settings(None, None, None).sound.volume == 70


def test_overrides_are_not_saved_and_edits_from_outside_are_kept(start, file):
    with start("sound.volume=10") as store:
        save_changes(file, {"coins.per_credit": 4})
        store.change({"screen.rotation": 90})
        assert store.settings.sound.volume == 10
    saved = load_settings(None, None, None)
    assert (saved.sound.volume, saved.coins.per_credit, saved.screen.rotation) == (70, 4, 90)


def test_a_change_is_in_force_while_the_disk_is_still_busy(start, monkeypatch):
    disk_free = threading.Event()
    waits = []
    monkeypatch.setattr(os, "fsync", lambda _descriptor: waits.append(disk_free.wait(10)))
    with start() as store:
        store.change({"sound.volume": 10})
        store.change({"sound.volume": 20})
        assert store.settings.sound.volume == 20
        disk_free.set()
    assert all(waits)
    assert load_settings(None, None, None).sound.volume == 20


def test_a_change_that_a_full_disk_refused_is_saved_with_the_next(start, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    with start() as store:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            store.change({"sound.volume": 10})
            store.flush()
            assert "no space left" in store.notice
        store.change({"screen.rotation": 90})
        store.flush()
        assert store.notice is None
    assert load_settings(None, None, None).sound.volume == 10


def test_a_named_file_that_has_gone_missing_gives_the_last_good_settings(start, file):
    file.write_text("[pins]\nstart = 8")
    start(config=file).close()
    file.unlink()
    with start(config=file) as store:
        assert store.settings.pins.start == 8
        assert "is missing" in store.notice
        store.change({"sound.volume": 30})
    assert not file.exists()  # a new one would hold the volume and lose the wiring
    with start(config=file) as store:
        assert store.settings.pins.start == 8


def test_deleting_the_usual_file_goes_back_to_the_defaults(start, file):
    file.write_text("[pins]\nstart = 8")
    start().close()
    file.unlink()
    with start() as store:
        assert (store.settings, store.notice) == (Settings(), None)


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("lost", ["file", "folder"])
def test_a_file_removed_during_play_gives_a_notice_and_the_next_change_saves_it_whole(
    start, file, named, lost
):
    file.write_text("# my wiring\n[pins]\nstart = 8\n")
    with start("coins.per_credit=3", config=file if named else None) as store:
        store.change({"screen.rotation": 90})
        store.flush()
        file.unlink() if lost == "file" else shutil.rmtree(file.parent)
        store.flush()
        assert "settings file is gone" in store.notice
        store.change({"sound.volume": 30})
        store.flush()
        assert store.notice is None
    saved = load_settings(file, None, None)
    assert (saved.pins.start, saved.screen.rotation, saved.sound.volume, saved.coins.per_credit) == (
        8,
        90,
        30,
        1,
    )
    assert "# my wiring" in file.read_text()


def test_the_notice_of_a_missing_file_comes_and_goes_by_itself(start, file, monkeypatch):
    monkeypatch.setattr("cabinet.storage.periodic.CHECK_SECONDS", 0.001)
    file.write_text("[pins]\nstart = 8")
    with start() as store:
        moved = file.rename(file.with_name("moved"))
        until(lambda: store.notice)
        moved.rename(file)
        until(lambda: store.notice is None)


def test_deleting_the_usual_file_during_play_still_resets_the_next_start(start, file):
    file.write_text("[pins]\nstart = 8")
    with start() as store:
        file.unlink()
        store.flush()
    assert not file.exists()


def test_no_file_is_made_under_the_mount_point_of_a_disk_that_has_gone(start, file, monkeypatch):
    file.write_text("[pins]\nstart = 8")
    with start() as store:
        file.unlink()
        monkeypatch.setattr("cabinet.storage.settings.store.device_of", lambda _folder: -1)
        store.change({"sound.volume": 30})
        store.flush()
        assert "is no longer there" in store.notice
    assert not file.exists()
