"""In the guest: measures how close a race each backend orders correctly, with and without drawing."""

import argparse
import os
import time
from statistics import median

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

from cabinet.clock import MS, SECOND, monotonic_us
from cabinet.panel import Change
from tests.kernel.presses import edges_of, first_contacts, pressed, races
from tests.kernel.readers import reader_on
from tests.kernel.sim_chip import Fingers, SimChip

GAPS_US = (250, 500, 1 * MS, 2 * MS, 5 * MS)
FRAME_US = SECOND // 60
DRAWING_US = FRAME_US // 2


def frames(reader, until_us, drawing):
    """Run a frame loop, and return its signals. Each blit holds the GIL for some milliseconds."""
    screen, layer = pygame.Surface((1280, 720)), pygame.Surface((1280, 720), pygame.SRCALPHA)
    layer.fill((20, 90, 60, 128))
    signals = []
    while (start_us := monotonic_us()) < until_us:
        while drawing and monotonic_us() < start_us + DRAWING_US:
            screen.blit(layer, (0, 0))
        signals += reader.read().signals
        time.sleep(max(0, start_us + FRAME_US - monotonic_us()) / SECOND)
    return signals


def race(reader, fingers, taps, drawing):
    """How many races went to the earlier finger, and how late each press was dated."""
    edges = edges_of(taps)
    signals = frames(reader, fingers.start(edges) + 40 * MS, drawing)
    starts_us = first_contacts(taps, edges, fingers.finish())
    right, errors_us = 0, []
    bounds_us = [*starts_us[::2], monotonic_us()]
    for number in range(len(taps) // 2):
        pair = slice(2 * number, 2 * number + 2)
        began_us = {tap.pin: start_us for tap, start_us in zip(taps[pair], starts_us[pair], strict=True)}
        heard = [one for one in signals if bounds_us[number] <= one.t_us < bounds_us[number + 1]]
        right += pressed(heard) == list(began_us)
        errors_us += [one.t_us - began_us[one.pin] for one in heard if one.change is Change.PRESS]
    return right, errors_us


def main():
    parser = argparse.ArgumentParser(prog="./run test --kernel --races", description=__doc__)
    parser.add_argument("--count", type=int, default=50, help="races at each gap (default: %(default)s)")
    count = max(1, parser.parse_args().count)
    print(f"\nRaces of {count} that went to the earlier finger, by gap; and how late presses were dated")
    columns = [*(f"{gap_us / MS:g} ms" for gap_us in GAPS_US), "presses", "median ms", "worst ms"]
    print(f"{'':<20}" + "".join(f"{column:>10}" for column in columns))
    with SimChip() as chip, Fingers(chip) as fingers:
        for backend in ("gpiod", "rpi-gpio"):
            with reader_on(backend) as reader:
                for state in ("idle", "drawing"):
                    results = [
                        race(reader, fingers, races(count, gap, gap), state != "idle") for gap in GAPS_US
                    ]
                    late_us = [error_us for _, errors_us in results for error_us in errors_us]
                    cells = [*(right for right, _ in results), len(late_us)]
                    cells += f"{median(late_us) / MS:.2f}", f"{max(late_us) / MS:.2f}"
                    print(f"{f'{backend}, {state}':<20}" + "".join(f"{cell:>10}" for cell in cells))


if __name__ == "__main__":
    main()
