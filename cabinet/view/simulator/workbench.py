"""The workbench: paints the scope and the three sections, and handles the mouse over them."""

from collections.abc import Hashable

from cabinet.clock import SECOND, Clock
from cabinet.view.palette import WHITE
from cabinet.view.render.pen import Pen
from cabinet.view.render.sprites import Sprite
from cabinet.view.simulator.scope_painter import ScopeLayout, paint_scope, paint_traces
from cabinet.view.simulator.sections_painter import paint_header, paint_race, paint_switch
from cabinet.view.simulator.widgets import GROUND, Hotspot
from cabinet.view.simulator.workbench_state import WorkbenchState

WIDTH, HEIGHT = 70, 105  # its smallest size, in its own units
_SNAP_PX = 8
_REFRESH_US = SECOND // 30  # the counts and levels are redrawn at most this often

Point = tuple[int, int]


class Workbench:
    """The workbench's view. It reuses its last sprites in frames in which nothing has changed."""

    def __init__(self, state: WorkbenchState, clock: Clock) -> None:
        self.state = state
        self._clock = clock
        self._layout: ScopeLayout | None = None
        self._hotspots: list[Hotspot] = []
        self._pointer: Point | None = None
        self._drag_start: tuple[int, int] | None = None  # where a drag began, and the view's end at the time
        self._controls: list[Sprite] = []
        self._traces: list[Sprite] = []
        self._controls_key: Hashable = None
        self._traces_key: Hashable = None
        self._readings: Hashable = None
        self._refresh_us = 0

    def paint(self, pen: Pen) -> None:
        state, scope, box = self.state, self.state.scope, pen.box.fitted(WIDTH, HEIGHT)
        if self._clock() >= self._refresh_us:
            self._readings, self._refresh_us = self._read(), self._clock() + _REFRESH_US
        view = (box, state.pin, scope.frozen, scope.step_us, scope.race)
        controls = (view, self._readings, state.gap_us, state.missing_racer, *state.damage.values())
        if controls != self._controls_key or self._layout is None:
            self._controls_key, self._controls = controls, []
            self._layout = self._paint_controls(pen.aside(box, self._controls))
        traces = (view, None if scope.flat else scope.end_us)
        if traces != self._traces_key:
            self._traces_key, self._traces = traces, []
            paint_traces(pen.aside(box, self._traces), self._layout, state)
        pen.sprites += self._controls + self._traces
        if self._pointer and not self._drag_start and (hovered := self._hotspot(self._pointer)):
            pen.on(hovered.box).plate(0, 0, hovered.box.w, hovered.box.h, WHITE, 0.12, radius=0.7)

    def mouse_down(self, point: Point) -> None:
        if hotspot := self._hotspot(point):
            hotspot.act()
        elif self._lane(point) is not None:
            self._drag_start = point[0], self.state.scope.end_us

    def mouse_up(self) -> None:
        self._drag_start = None

    def mouse_moved(self, point: Point) -> None:
        self._pointer = point if self._hotspot(point) else None
        scope, layout = self.state.scope, self._layout
        if self._drag_start and layout and (scope.frozen or abs(point[0] - self._drag_start[0]) > _SNAP_PX):
            scope.freeze()
            x_px, end_us = self._drag_start
            scope.end_us = end_us + round((layout.share(x_px) - layout.share(point[0])) * scope.span_us)

    def wheel(self, point: Point, steps: int) -> None:
        scope, layout, pin = self.state.scope, self._layout, self._lane(point)
        if layout and pin is not None and steps:
            share = layout.share(point[0])
            scope.snap(pin, share, layout.share(point[0] + _SNAP_PX) - share)
            scope.zoom(steps, share)

    def _read(self) -> Hashable:
        """The pin readings that the controls show. They are painted again when this changes."""
        health, live = self.state.health(), self.state.scope.live
        lamps = tuple(
            (live[pin].raw.closed, one.stuck, one.chattering) for pin, one in health.items() if pin in live
        )
        return health.get(self.state.pin), lamps

    def _hotspot(self, point: Point) -> Hotspot | None:
        return next((hotspot for hotspot in self._hotspots if hotspot.box.holds(*point)), None)

    def _lane(self, point: Point) -> int | None:
        """The pin whose trace is under a point, if any."""
        if self._layout is None or not self._layout.plot.holds(*point):
            return None
        return next((pin for pin, lane in self._layout.lanes.items() if lane.holds(*point)), None)

    def _paint_controls(self, pen: Pen) -> ScopeLayout:
        state, inner = self.state, pen.box.inset(1, 1)
        pen.block(0, 0, pen.box.w, pen.box.h, GROUND)
        scope, _, race, _, switch, _, header = inner.rows(inner.h - 33.7, 0.8, 9.3, 0.8, 11.4, 0.8, 10.6)
        layout = ScopeLayout.within(scope, state)
        self._hotspots = [
            *paint_scope(pen, layout, state),
            *paint_race(pen.on(race), state),
            *paint_switch(pen.on(switch), state),
            *paint_header(pen.on(header), state),
        ]
        return layout
