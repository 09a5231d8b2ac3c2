"""Kills the migration of version-1 records at each of its steps, and checks what is left.

Run: python -m tests.storage.records.migration_kills statements | calls
`statements` are SQL statements and file operations. `calls` are system calls that write, and need strace.
"""

import itertools
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from cabinet.storage.records import database
from cabinet.storage.records.database import FILE, Database
from cabinet.storage.records.store import RecordsStore

VERSION_1 = Path(__file__).parents[2] / "fixtures/records/version-1.sqlite3"
COPY = "records-version-1.sqlite3"
WRITING_CALLS = ("pwrite64", "ftruncate", "fsync", "fdatasync", "?rename,?renameat", "?unlink,?unlinkat")


def version_and_rounds(path):
    with closing(sqlite3.connect(path)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        return version, connection.execute("SELECT * FROM rounds").fetchall()


def check_folder(folder, scratch):
    """The next start must lose nothing, and leave version 2 and one copy. Returns the version it found."""
    expected = database.read(VERSION_1)
    _, rounds = version_and_rounds(shutil.copy(VERSION_1, scratch / "expected"))
    assert database.read_current(folder, thorough=True) == expected
    found, _ = version_and_rounds(shutil.copytree(folder, scratch / "as-left") / FILE)
    assert found == 1 or (folder / COPY).exists()
    with RecordsStore(folder) as records:
        assert (records.flush(), records.totals, records.notice) == (True, expected, None)
    assert [path.name for path in folder.glob("records-version*")] == [COPY]
    for name, version in ((FILE, 2), (COPY, 1)):
        assert database.read(folder / name, thorough=True) == expected
        assert version_and_rounds(folder / name) == (version, rounds)
    return found


def kill_at_each_step(migrate):
    """`migrate(folder, step)` says whether it was killed. Counts the kills by the version that each left."""
    found = Counter()
    for step in itertools.count(1):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "data")
            folder.mkdir()
            shutil.copy(VERSION_1, folder / FILE)
            killed = migrate(folder, step)
            version = check_folder(folder, Path(scratch))
        if not killed:
            break
        found[version] += 1
    return found


def migrate_until_statement(folder, last_step):
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    steps, connect = itertools.count(1), sqlite3.connect

    def step(*_details):
        if next(steps) == last_step:
            os.kill(os.getpid(), signal.SIGKILL)

    def traced_connect(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(step)
        return connection

    sqlite3.connect = traced_connect
    sys.addaudithook(lambda event, _details: event in ("open", "os.rename", "os.remove") and step())
    try:
        Database(folder).close()
        os._exit(0)
    finally:
        os._exit(1)


def migrate_until_call(calls):
    def migrate(folder, last_step):
        program = (
            f"import pathlib, {database.__name__} as d; d.Database(pathlib.Path({str(folder)!r})).close()"
        )
        strace = ["strace", "-o", os.devnull, "-e", f"inject={calls}:signal=KILL:when={last_step}"]
        status = subprocess.run([*strace, sys.executable, "-B", "-c", program], check=False).returncode
        assert status in (0, -signal.SIGKILL)
        return status != 0

    return migrate


if __name__ == "__main__":
    ways = map(migrate_until_call, WRITING_CALLS) if sys.argv[1] == "calls" else [migrate_until_statement]
    kills = sum(map(kill_at_each_step, ways), Counter())
    print(f"{kills[1]} kills left version 1, and {kills[2]} left version 2. Nothing was lost.")
