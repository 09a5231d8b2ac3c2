"""Runs attract mode on a virtual clock, and reports its peak memory. The third argument is the hours."""

import os
import sys

from cabinet.bench.child_processes.common import mode_and_renderer, report_and_exit, resident_mb
from cabinet.bench.standard_cabinet import standard_cabinet
from cabinet.clock import SECOND

_DRAWN_EVERY_S = 3  # often enough to catch each demo's banner, which is when the most memory is in use
_SETTINGS = {"screen.layout": "upright", "sound.attract": True}  # that layout has the larger cards


def main() -> None:
    hours = float(sys.argv[3])
    os.environ["SDL_AUDIODRIVER"] = "dummy"  # so that music and voice count even with no sound card
    hourly_peaks_mb = []  # peaks, because the memory in use varies from scene to scene
    with standard_cabinet(*mode_and_renderer()) as (loop, clock):
        director = loop.engine.director
        director.machine.settings_store.change(_SETTINGS)
        loop.start()
        while any(task() for task in loop.idle_tasks):
            pass
        for second in range(round(hours * 3600)):
            scene = director.scene
            clock.now_us += SECOND
            frame = loop.engine.step()
            if second % 3600 == 0:
                hourly_peaks_mb.append(0.0)
            if director.scene is scene and second % _DRAWN_EVERY_S:
                loop.paint(frame)
            elif loop.draw(frame):
                hourly_peaks_mb[-1] = max(hourly_peaks_mb[-1], resident_mb())
            loop.run_idle_tasks()
    growth_percent = 100 * (hourly_peaks_mb[-1] / hourly_peaks_mb[0] - 1)
    report_and_exit(peak_mb=max(hourly_peaks_mb), growth_percent=growth_percent)


if __name__ == "__main__":
    main()
