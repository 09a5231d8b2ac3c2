"""The process that `bench` starts to measure start-up and memory. It is not a command.

Its arguments are a screen mode, a renderer setting, and a job: `bare`, `start`, or hours of attract mode.
Its imports wait until they are needed, since they are what is being timed.
"""

import json
import os
import runpy
import sys
import time
from pathlib import Path
from typing import NoReturn, cast

from cabinet.view.art.shapes import mark
from cabinet.view.palette import WHITE
from cabinet.view.render.screen import Mode, Screen
from cabinet.view.render.sprites import Sprite

SIZE = (1920, 1080)


def resident_mb() -> float:
    """0 where the system does not say."""
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    except OSError:
        return 0


def _report(**figures: float) -> NoReturn:
    print(json.dumps({"at": time.perf_counter(), "resident_mb": resident_mb(), **figures}))
    sys.exit(0)


def _bare(mode: Mode, renderer: str) -> None:
    screen = Screen(mode, SIZE, renderer)
    dot = screen.load(mark("circle", 2))  # a graphics driver does much of its starting at the first draw
    screen.submit([Sprite(dot, (0, 0, 2, 2), 0, 255, WHITE)])
    screen.present()
    _report()


def _start(mode: Mode, renderer: str) -> None:
    """The real command, stopped as its first frame is shown."""
    present = Screen.present

    def present_once(self: Screen) -> None:
        present(self)
        _report()

    Screen.present = present_once  # type: ignore[method-assign]
    headless = ["--headless"] if mode == "headless" else []
    sys.argv[1:] = ["demo", "--size", "1920x1080", "--set", f"screen.renderer={renderer}", *headless]
    runpy.run_module("cabinet.cli", run_name="__main__")


def _attract(mode: Mode, renderer: str, hours: float) -> None:
    from cabinet.bench.standard_cabinet import standard_cabinet
    from cabinet.clock import SECOND

    peaks = []  # the most in each hour, since what is in use varies from scene to scene
    with standard_cabinet(mode, renderer) as (loop, clock):
        loop.director.machine.store.change({"screen.layout": "upright"})  # its cards are the larger
        while loop.speaker.prepare():
            pass
        for second in range(round(hours * 3600)):
            scene = loop.director.scene
            clock.now_us += SECOND
            sprites = loop.paint(loop.play())
            if second % 3600 == 0:
                peaks.append(0.0)
            if loop.director.scene is not scene and loop.screen.submit(sprites):
                loop.screen.present()
                peaks[-1] = max(peaks[-1], resident_mb())
    _report(most_mb=max(peaks), growth_percent=100 * (peaks[-1] / peaks[0] - 1))


if __name__ == "__main__":
    _mode, _renderer, _job = cast(Mode, sys.argv[1]), sys.argv[2], sys.argv[3]
    if _job in ("bare", "start"):
        (_bare if _job == "bare" else _start)(_mode, _renderer)
    else:
        _attract(_mode, _renderer, float(_job))
