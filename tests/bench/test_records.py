"""The records benchmark, on a clock that counts bytes read instead of time, so that it never varies."""

import sys
from pathlib import Path

import pytest

from cabinet.bench import records
from cabinet.storage.records import database

THREAD_IO = Path("/proc/thread-self/io")

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not THREAD_IO.exists(), reason="needs Linux's count of each thread's reads"
)


def bytes_read_by_this_thread():
    counts = dict(line.split(": ") for line in THREAD_IO.read_text().splitlines())
    return int(counts["rchar"])


@pytest.fixture
def open_ratio(monkeypatch):
    monkeypatch.setattr(records, "PLAYERS", 6)  # so few that both histories hold every rivalry
    monkeypatch.setattr(records, "FEW_ROUNDS", 1_000)
    monkeypatch.setattr(records, "MANY_ROUNDS", 10_000)

    def measure():
        results = records.measure(full=False, now_ns=bytes_read_by_this_thread)
        return next(result for result in results if result.name == "records_open_ratio")

    return measure


def test_opening_ten_times_the_history_reads_no_more(open_ratio):
    ratio = open_ratio()
    assert ratio.value == pytest.approx(1, abs=0.01)
    assert ratio.passes


def test_the_benchmark_fails_if_opening_reads_the_history(open_ratio, monkeypatch):
    read = database.read
    monkeypatch.setattr(database, "read", lambda path, thorough=False: read(path, thorough=True))
    assert not open_ratio().passes
