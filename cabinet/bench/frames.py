"""What a frame costs, and whether it is drawn when it should be. Runs a real loop on a virtual clock."""

import time
from statistics import median, quantiles
from typing import NamedTuple

from cabinet.bench.cpu_clock import cpu_or_wall_clock
from cabinet.bench.measurement import Measurement
from cabinet.clock import MS, SECOND, VirtualClock
from cabinet.frame_pacer import FRAME_US
from cabinet.loop import Loop
from cabinet.panel import HAND_KEYS, Button
from cabinet.round.snapshot import Phase
from cabinet.rules.presets import PRESETS
from cabinet.scenes.attract.demos import Demo, DemoGame
from cabinet.scenes.machine import Machine
from cabinet.scenes.play.round import Round
from cabinet.scenes.scene import Flow
from cabinet.scenes.setup.briefing import Briefing
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.baseline_redraw import BaselineRedraw
from cabinet.view.render.sprites import Sprite
from cabinet.view.scene_painter import ScenePainter

_BASELINE_EVERY = 24  # frames
_BASELINES_AT_ONCE = 6  # not all at the end, since a machine's speed can change from one second to the next
_NS_PER_MS = 1_000_000


def busy_rounds(machine: Machine) -> Flow[None]:
    """The opening for `time_frames`: experts at Classic, round after round."""
    while True:
        yield Demo(machine, DemoGame("Bench", PRESETS[0].rules, PRESETS[0].match, level="expert"))


class Timings(NamedTuple):
    """CPU nanoseconds for each frame, and for a plain redraw of some of them."""

    ours: list[int]
    presents: list[int]
    plain: list[int]
    art_made: int

    @property
    def whole(self) -> list[int]:
        return [own + present for own, present in zip(self.ours, self.presents, strict=True)]


def time_frames(loop: Loop, clock: VirtualClock, frames: int, seconds: float) -> Timings:
    """Over this many frames that were drawn in mid-play, or as many as there is time for."""
    now_ns = cpu_or_wall_clock(time.thread_time_ns)
    loop.screen.reserve_memory()  # as a real start does
    baseline = BaselineRedraw(loop.screen.load, loop.screen.size)
    loop.scene_painter = ScenePainter(ArtCache(baseline.load))
    ours: list[int] = []
    presents: list[int] = []
    plain: list[int] = []
    samples: list[list[Sprite]] = []
    made, give_up, follows_baseline = 0, time.monotonic() + seconds, False
    while len(ours) < frames and (not (plain or samples) or time.monotonic() < give_up):
        scene = loop.engine.director.scene
        playing = isinstance(scene, Demo) and scene.presenter.snapshot.phase in (Phase.PLAY, Phase.STUCK)
        clock.now_us += FRAME_US if playing else 10 * FRAME_US
        made_before, began_ns = loop.scene_painter.art_cache.made, now_ns()
        sprites = loop.paint(loop.engine.step())
        drew = loop.screen.submit(sprites)
        submitted_ns = now_ns()
        if drew:
            loop.screen.present()
        if not (drew and playing and isinstance(scene, Demo) and not scene.presenter.result):
            continue
        ended_ns = now_ns()
        made += loop.scene_painter.art_cache.made - made_before
        if follows_baseline:  # which has emptied the CPU's caches
            follows_baseline = False
            continue
        presents.append(ended_ns - submitted_ns)
        ours.append(submitted_ns - began_ns)
        if len(ours) % _BASELINE_EVERY == 0:
            samples.append(sprites)
        if len(samples) == _BASELINES_AT_ONCE:
            plain += [baseline.redraw_ns(sample, now_ns) for sample in samples]
            samples, follows_baseline = [], True
    plain += [baseline.redraw_ns(sample, now_ns) for sample in samples]
    return Timings(ours, presents, plain, made)


def frame_costs(timings: Timings) -> list[Measurement]:
    ours, presents, whole, plain = timings.ours, timings.presents, timings.whole, median(timings.plain)
    return [
        Measurement("frame_cpu_ratio", median(ours) / plain, "× plain redraw", 0.25),
        Measurement("frame_cpu_p99_ratio", _p99(ours) / median(ours), "× median", 3),
        Measurement("frame_cpu", median(ours) / _NS_PER_MS, "ms"),
        Measurement("plain_redraw_cpu", plain / _NS_PER_MS, "ms"),
        Measurement("present_cpu", median(presents) / _NS_PER_MS, "ms"),
        Measurement("frame_and_present_ratio", median(whole) / plain, "× plain redraw", 0.3),
        Measurement("frame_and_present_p99", _p99(whole) / _NS_PER_MS, "ms", round(FRAME_US / MS, 1)),
        Measurement("art_made_in_play", timings.art_made, "pictures", 0),
    ]


def answers(loop: Loop, clock: VirtualClock) -> list[Measurement]:
    """Walks up to a cabinet in attract mode, and watches what is drawn while waiting and after a press."""

    def frame() -> bool:
        clock.now_us += FRAME_US
        return loop.run_frame()

    def skip_to(scene: type) -> None:
        while not isinstance(loop.engine.director.scene, scene):
            clock.now_us += SECOND // 4
            loop.engine.step()

    loop.engine.controls.hold("bench", Button(0, HAND_KEYS[0]))
    clock.now_us += 50 * MS
    loop.engine.controls.hold("bench", None)
    skip_to(Briefing)
    frame()
    still = sum(frame() for _ in range(60))
    skip_to(Round)
    late = []
    for key in HAND_KEYS:
        loop.engine.controls.hold("bench", None)
        for _ in range(40):
            clock.now_us += SECOND // 4
            if not frame():
                break  # so whatever is drawn next is the press
        loop.engine.controls.hold("bench", Button(0, key))
        while Button(0, key) not in loop.engine.director.machine.down:
            drew = frame()
        late.append(0 if drew else next((frames for frames in range(1, 60) if frame()), 60))
    return [
        Measurement("press_to_screen", max(late), "frames late", 0),
        Measurement("still_screen", still, "frames drawn", 0),
    ]


def _p99(values: list[int]) -> float:
    return quantiles(values, n=100, method="inclusive")[98]
