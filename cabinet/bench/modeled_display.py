"""A display that refreshes at a steady rate, fed by the real `FramePacer` with measured frame costs."""

import math
from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from random import Random
from typing import NamedTuple

from cabinet.bench.measurement import Measurement
from cabinet.clock import SECOND
from cabinet.frame_pacer import FramePacer

_FRAMES = 7_200
_MEAN_LATE_WAKING_US = 150
_DEADLINE_US = 500  # a frame must be finished this long before its refresh


class Showing(NamedTuple):
    """How a run of frames reached the display."""

    read_to_flip_us: float  # the mean wait, for a press that is confirmed at a random moment
    missed_percent: float  # of refreshes, those that showed no new frame
    frames_per_second: float


def show(
    costs_us: Sequence[int], hz: float, *, delayed: bool = True, vsync: bool = True, unseen_us: int = 0
) -> Showing:
    """Run these costs over and over.

    Without `delayed`, each frame begins as soon as the last is shown. `unseen_us` is work that the pacer
    cannot measure, such as a GPU's.
    """
    pacer, period_us, rng = FramePacer(round(hz), vsync=vsync), SECOND / hz, Random(0)
    now_us, frames = 0, []
    for cost_us in islice(cycle(costs_us), _FRAMES):
        start_us = pacer.next_start_us(now_us) if delayed or not vsync else now_us
        began_us = (
            start_us + round(rng.expovariate(1 / _MEAN_LATE_WAKING_US)) if start_us > now_us else now_us
        )
        ready_us = began_us + cost_us + unseen_us
        flip_us = round(math.ceil((ready_us + _DEADLINE_US) / period_us) * period_us)
        now_us = flip_us if vsync else ready_us
        pacer.shown(began_us, cost_us, now_us)
        frames.append((began_us, flip_us))
    # Every press between one reading of the buttons and the next is shown by the later one's frame.
    waited = sum(
        (began_us - before_us) * (flip_us - (began_us + before_us) / 2)
        for (before_us, _), (began_us, flip_us) in pairwise(frames)
    )
    flips_us = {flip_us for _, flip_us in frames}
    span_us = max(flips_us) - min(flips_us)
    missed = 1 - (len(flips_us) - 1) / round(span_us / period_us)
    return Showing(
        waited / (frames[-1][0] - frames[0][0]), 100 * missed, (len(flips_us) - 1) * SECOND / span_us
    )


def measure(costs_us: Sequence[int], filter_delay_us: float) -> list[Measurement]:
    """`filter_delay_us` is the switch filter's mean, from a press's first contact until it is confirmed."""

    def in_frames(showing: Showing) -> float:
        return (filter_delay_us + showing.read_to_flip_us) * 60 / SECOND

    def frames_lost(slowdown: int) -> float:
        slow_us = [cost_us * slowdown for cost_us in costs_us]
        return show(slow_us, 60, delayed=False).frames_per_second - show(slow_us, 60).frames_per_second

    paced = show(costs_us, 60)
    return [
        Measurement("contact_to_flip_frames", in_frames(paced), "frames", 1),
        Measurement("contact_to_flip_undelayed", in_frames(show(costs_us, 60, delayed=False)), "frames"),
        Measurement("missed_refreshes_percent", paced.missed_percent, "%", 1),
        *(Measurement(f"frames_lost_{n}x_slower", frames_lost(n), "frames a second", 0) for n in (5, 12)),
    ]
