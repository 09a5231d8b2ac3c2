"""The slowest frame, through attract mode and a whole visit with its menus."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from cabinet.bench.cpu_clock import cpu_or_wall_clock
from cabinet.bench.measurement import Measurement
from cabinet.clock import MS, SECOND, VirtualClock
from cabinet.errors import CabinetError
from cabinet.frame_pacer import FRAME_US
from cabinet.loop import Loop
from cabinet.panel import START, Button, Key
from cabinet.round.referee import COUNTDOWN_US, DEAL_US
from cabinet.scenes.attract.pages import Title
from cabinet.scenes.attract.playlist import demo_games
from cabinet.scenes.director import Director
from cabinet.scenes.table.table_scene import TableScene
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.scene_painter import ScenePainter

# A quick run draws every frame for this long from the start of a page or a table, and then fewer.
_OPENING_US = 400 * MS
_TABLE_OPENING_US = DEAL_US + COUNTDOWN_US + _OPENING_US
_SPARSE_FRAME_US = 30 * FRAME_US
_SPARSE_STEP_US = 3 * FRAME_US  # the game still runs this often, so that a new scene is seen from its start
_PRESS_US = 200 * MS

_TO_A_MATCH = """
    hand1  hand3 hand1 hand1 right hand2  hand3 right  hand4 hand3 right  left hand2 left start  hand2 right
"""  # join; a new name and its emblem; that player's page; hints; a lesson; the next rival; and Play
_AFTER_IT = """
    hand1 left  hand4 hand5 hand2 hand2 hand2 right  hand3 hand1 right  hand3 hand1 right
"""  # the statistics; a knock-out; and two who are not here


LAYOUTS = ("cocktail", "upright")  # one has more to draw, and the other has larger art


class TimedFrame(NamedTuple):
    cpu_ns: int
    scene: str
    layout: str


def measure(worst: TimedFrame, plain_ns: float) -> list[Measurement]:
    return [
        Measurement("worst_frame_ratio", worst.cpu_ns / plain_ns, "× plain redraw", 4),
        Measurement("worst_frame", worst.cpu_ns / 1_000_000, f"ms, in {worst.scene}, {worst.layout}"),
    ]


def find_worst(loop: Loop, clock: VirtualClock, layout: str, *, full: bool) -> TimedFrame:
    """The frame after the first that took the most CPU time, as it happened.

    With `full`, every frame is drawn, and attract mode goes on until it has shown every game. Without it,
    some frames are left out, which gives the next one more to redraw, and only the first game is shown.
    """
    now_ns, director = cpu_or_wall_clock(time.thread_time_ns), loop.engine.director
    # Only one is kept, since a list of them all would slow the garbage collector, and so the frames.
    worst = TimedFrame(0, "", layout)
    director.machine.settings_store.change({"match.format": "single", "screen.layout": layout})
    # The virtual clock stands still during a frame, so it could never use up the frame's budget for art.
    loop.scene_painter = ScenePainter(ArtCache(loop.screen.load, lambda: now_ns() // 1000))
    loop.start()
    scene, scene_from_us, drawn_us = director.scene, clock.now_us, clock.now_us
    attract_loops = len(demo_games(director.machine.settings)) if full else 1
    for button, wait_us in _script(director, attract_loops):
        loop.engine.controls.hold("bench", button)
        until_us = clock.now_us + wait_us
        while clock.now_us < until_us:
            dense_us = _TABLE_OPENING_US if isinstance(director.scene, TableScene) else _OPENING_US
            is_new = full or clock.now_us - scene_from_us < dense_us
            clock.now_us = min(clock.now_us + (FRAME_US if is_new else _SPARSE_STEP_US), until_us)
            began_ns = now_ns()
            frame = loop.step()
            if is_new or frame.scene is not scene or clock.now_us - drawn_us >= _SPARSE_FRAME_US:
                loop.draw(frame)
                drawn_us = clock.now_us
            loop.run_idle_tasks()
            cpu_ns = now_ns() - began_ns
            if director.scene is not scene:
                scene, scene_from_us = director.scene, clock.now_us
            worst = max(worst, TimedFrame(cpu_ns, type(scene).__name__, layout))
    return worst


def _script(director: Director, attract_loops: int) -> Iterator[tuple[Button | None, int]]:
    """The button to hold, if any, and for how long."""

    def tap(*keys: str, wait_us: int = _PRESS_US) -> Iterator[tuple[Button | None, int]]:
        for key in map(Key, keys):
            yield START if key is Key.START else Button(0, key), _PRESS_US
            yield None, wait_us

    for _ in range(attract_loops):
        first = director.scene
        while director.scene is first or not isinstance(director.scene, Title):
            yield None, SECOND
    yield from tap(*_TO_A_MATCH.split())
    has_paused = False
    give_up_us = director.now_us + 600 * SECOND
    while director.scene.screen_name != "results":
        if director.now_us > give_up_us:
            raise CabinetError(
                f"The benchmark's match never ended. It was in {type(director.scene).__name__}."
            )
        moves = director.scene.moves(0)
        yield from tap(*moves[0], wait_us=FRAME_US) if moves else [(None, _PRESS_US)]
        if moves and not has_paused:
            has_paused = True
            yield from tap(Key.START, Key.START)
    yield None, 3 * SECOND
    yield from tap(*_AFTER_IT.split(), wait_us=3 * _PRESS_US)
    yield None, 3 * SECOND
