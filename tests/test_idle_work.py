"""Work that would stall a frame is done before the first one, or while nothing on the screen moves."""

import gc
import platform
import subprocess
import sys

import pytest

from cabinet.errors import CabinetError
from cabinet.view.sound.mixer import Mixer

SMALL = (480, 288)

_COUNT_PAGE_FAULTS = """
import resource, sys
from cabinet.view.render.heap import reserve_heap
if sys.argv[1] == "reserved":
    reserve_heap(64_000_000)
before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
for _ in range(3):
    bytearray(40_000_000)
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc can be told to keep memory")
def test_large_pictures_come_and_go_in_reserved_memory_without_page_faults():
    reserved, plain = (
        int(subprocess.check_output([sys.executable, "-c", _COUNT_PAGE_FAULTS, heap]))
        for heap in ("reserved", "plain")
    )
    assert reserved < plain / 10


def _run_frames(cabinet, count):
    for _ in range(count):
        cabinet.advance(ms=17)
        cabinet.loop.run_frame()
        cabinet.loop.run_idle_tasks()


def test_a_full_garbage_collection_waits_for_a_still_page(new_cabinet):
    cabinet = new_cabinet(size=SMALL)
    cabinet.start_match("p1", "p2")
    for _ in range(30):
        gc.collect(1)
    _run_frames(cabinet, 90)
    assert cabinet.loop.is_still
    assert gc.get_count()[2] >= 30
    cabinet.tap("start")
    cabinet.wait_for("paused")
    _run_frames(cabinet, 30)
    assert gc.get_count()[2] < 10


def test_a_sound_card_that_has_failed_is_not_tried_again_while_the_picture_moves(new_cabinet, monkeypatch):
    tries = []

    def refuse(*arguments):
        tries.append(arguments)
        raise CabinetError("busy")

    monkeypatch.setattr(Mixer, "open", refuse)
    cabinet = new_cabinet(size=SMALL)
    cabinet.loop.start()
    cabinet.advance(ms=3000)
    cabinet.tap_each("p1.hand1", "p1.right")
    assert cabinet.screen == "briefing"
    _run_frames(cabinet, 10)
    assert len(tries) == 1
    _run_frames(cabinet, 20)
    assert len(tries) == 2
