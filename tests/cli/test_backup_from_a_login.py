"""`backup`, `restore` and other commands on an installed cabinet, by someone who is not the game's user."""

import os
import sys
import tempfile
from pathlib import Path

import pytest

from cabinet.cli.main import run
from cabinet.storage.backup.reader import check_backup
from cabinet.storage.records import database
from cabinet.system import os_files
from cabinet.system.install import receipt
from tests.storage.backup.cabinets import SAMPLE
from tests.system.scratch import put

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has an installed cabinet")
IS_ROOT = sys.platform == "linux" and os.getuid() == 0
needs_root = pytest.mark.skipif(not IS_ROOT, reason="only root can become another user")


@pytest.fixture(scope="module", autouse=True)
def _import_all_that_the_commands_need(tmp_path_factory):
    """The tests' Python may be in root's home, from which the game's user could import nothing."""
    folder = tmp_path_factory.mktemp("imports")
    files = "--config", folder / "cabinet.toml", "--data-dir", folder / "data"
    assert call("restore", SAMPLE, *files) == call("backup", folder / "new", *files) == 0


@pytest.fixture
def home(monkeypatch):
    """The game's home. It is not in `tmp_path`, which no other user can enter."""
    with tempfile.TemporaryDirectory() as root:
        system, uid = os_files.System(Path(root)), os.getuid() + 1
        put(system.root, "/etc/passwd", f"game:x:{uid}:999::/game:/usr/sbin/nologin\n")
        put(system.root, receipt.RECEIPT_FILE, receipt.Receipt("game").text())
        system.root.chmod(0o755)
        system.path("/game").mkdir()
        if IS_ROOT:
            os.chown(system.path("/game"), uid, uid)
        monkeypatch.setattr(os_files, "System", lambda: system)
        yield system.path("/game")


@pytest.fixture
def private(tmp_path):
    """A folder that the game's user cannot enter, with a backup in it."""
    tmp_path.chmod(0o700)
    (tmp_path / "sample").write_bytes(SAMPLE.read_bytes())
    return tmp_path


def call(*arguments):
    return run(list(map(str, arguments)))


def owners(home):
    return {(path.lstat().st_uid, path.lstat().st_gid) for path in (home, *home.rglob("*"))}


def test_the_games_own_files_are_backed_up_and_restored(home, private):
    assert call("backup", private / "new") == 0  # it has no settings file yet
    assert call("restore", private / "sample") == 0
    assert len(database.read_current(home / os_files.DATA_IN_HOME, thorough=True).roster.players) == 7
    assert call("backup", private / "new") == 0
    assert check_backup(private / "new").players == 7
    assert (private / "new").stat().st_uid == os.getuid()


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_the_receipt_is_read_once(home, private, monkeypatch, command):
    reads, read = [], receipt.read_receipt
    monkeypatch.setattr(receipt, "read_receipt", lambda system: reads.append(system) or read(system))
    assert (call(command, private / "sample"), len(reads)) == (0, 1)


@needs_root
def test_root_leaves_no_file_of_its_own_and_is_root_again_afterward(home, private):
    before = os.getresuid(), os.getresgid(), os.getgroups()
    assert call("restore", private / "sample") == call("backup", home / "new") == 0
    assert call("restore", home / "new") == 0
    assert call("restore", home / os_files.DATA_IN_HOME / "before-restore-1") == 0
    assert owners(home) == {(1, 1)}
    assert (os.getresuid(), os.getresgid(), os.getgroups()) == before


@needs_root
@pytest.mark.parametrize("named", [False, True])
def test_a_restore_by_root_does_not_write_through_a_link(home, private, named):
    assert call("restore", private / "sample") == 0
    config, roots = home / os_files.CONFIG_IN_HOME, private / "roots.toml"
    roots.write_text("# root's")
    config.unlink()
    config.symlink_to(roots)
    options = ["--config", config, "--data-dir", home / os_files.DATA_IN_HOME] * named
    assert call("restore", private / "sample", *options) == 1
    assert roots.read_text() == "# root's"


@needs_root
def test_a_backup_by_root_does_not_read_through_a_link(home, private):
    assert call("restore", private / "sample") == 0
    (home / os_files.DATA_IN_HOME / "replays/link.replay").symlink_to(private / "sample")
    assert call("backup", private / "new") == 0
    assert check_backup(private / "new").replays == check_backup(SAMPLE).replays


@needs_root
def test_root_can_still_name_folders_of_its_own(home, private):
    options = "--config", private / "cabinet.toml", "--data-dir", private / "data"
    assert call("restore", private / "sample", *options) == call("backup", private / "new", *options) == 0
    assert check_backup(private / "new").players == 7


@pytest.mark.parametrize("command", ["config set sound.volume=3", "config show", "scores", "doctor"])
def test_a_command_that_uses_the_logins_own_files_says_how_to_reach_the_games(
    home, tmp_path, capsys, command
):
    call(*command.split())
    assert "sudo -H -u game" in " ".join(capsys.readouterr().err.split())
    call(*command.split(), "--data-dir", tmp_path)
    assert "sudo -H -u game" not in " ".join(capsys.readouterr().err.split())
