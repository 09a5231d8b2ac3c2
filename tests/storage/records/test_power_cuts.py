import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.storage.records import kills


def test_a_kill_while_saving_loses_nothing_confirmed_and_breaks_no_file(tmp_path):
    assert kills.run(tmp_path, kills=4, seed=1) >= 4


def test_all_that_was_written_is_synced_before_it_is_confirmed(tmp_path):
    """A power cut also loses the kernel's cache, which a kill does not. So check the system calls."""
    if not shutil.which("strace") or subprocess.run(["strace", "true"], capture_output=True).returncode:
        pytest.skip("needs strace, and permission to trace")
    folder, log = (tmp_path / "data").resolve(), tmp_path / "calls"
    folder.mkdir()
    (folder / "cabinet.toml").write_text("version = 1\n")
    calls = "trace=write,pwrite64,fsync,fdatasync,/^rename,/^unlink"
    trace = ["strace", "-f", "-y", "-e", calls, "-o", log, *kills.saver_command(folder, 3)]
    subprocess.run(trace, check=True, capture_output=True, cwd=kills.ROOT)

    unsynced, synced, confirmations = set(), set(), 0
    for call, arguments in re.findall(r"^\d+ +(\w+)\((.*)", log.read_text(), re.MULTILINE):
        paths = re.findall(rf'[<"]({re.escape(str(folder))}[^>"]*)', arguments)
        if call == "write" and arguments.startswith("1<"):
            assert unsynced == set()
            assert {"records.sqlite3-wal", ".cabinet.toml.tmp", "replays"} <= {Path(p).name for p in synced}
            synced, confirmations = set(), confirmations + 1
        elif not paths or paths[0].endswith("-shm"):  # SQLite rebuilds that index from the log
            continue
        elif "write" in call:
            unsynced.add(paths[0])
        elif "sync" in call:
            unsynced.discard(paths[0])
            synced.add(paths[0])
        elif "rename" in call:
            assert paths[0] not in unsynced
            unsynced.add(str(Path(paths[1]).parent))
        else:
            unsynced.discard(paths[0])
    assert confirmations == 3
