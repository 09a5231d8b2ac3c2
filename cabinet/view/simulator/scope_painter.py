"""Draws the scope: for each pin, its raw level above its filtered level."""

from functools import partial
from typing import NamedTuple

from cabinet.inputs.health import SwitchHealth
from cabinet.panel import Color
from cabinet.view.art.lettering import Typeface
from cabinet.view.palette import BAD, CREAM, GOLD, GOOD, MIST, NIGHT, mix
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.render.sprites import SOLID, Sprite
from cabinet.view.simulator.scope import DIVISIONS, Scope, Wave
from cabinet.view.simulator.widgets import (
    BUTTON,
    DIM,
    SMALL,
    Hotspot,
    color_of,
    duration,
    paint_button,
    paint_section_background,
)
from cabinet.view.simulator.workbench_state import Damage, WorkbenchState

_NAMES_WIDTH = 14.5  # the width of the column of names
_RACER_LANE_HEIGHT = 2.4  # the height of the two racing buttons' lanes, where the others' is 1
_GRID = mix(NIGHT, MIST, 0.12)


class ScopeLayout(NamedTuple):
    """Where each part of the scope is on the screen."""

    box: Box
    tools: Box
    plot: Box
    lanes: dict[int, Box]  # each as wide as its name and its trace together
    legend: Box

    @classmethod
    def within(cls, box: Box, state: WorkbenchState) -> "ScopeLayout":
        inner = box.inset(1, 1)
        tools, _, rows, legend = inner.rows(3.4, 0.8, inner.h - 6.8, 2.6)
        heights = [_RACER_LANE_HEIGHT if button in state.racers else 1 for button in state.buttons.values()]
        lanes = dict(zip(state.buttons, rows.rows(*heights), strict=True))
        return cls(box, tools, rows.columns(_NAMES_WIDTH, rows.w - _NAMES_WIDTH)[1], lanes, legend)

    def share(self, x_px: float) -> float:
        """How far across the plot a pixel is."""
        left, _, right, _ = self.plot.bounds()
        return (x_px - left) / (right - left)


def paint_scope(pen: Pen, layout: ScopeLayout, state: WorkbenchState) -> list[Hotspot]:
    """Draw all of the scope except the traces, which change far more often."""
    scope, plot = state.scope, layout.plot
    paint_section_background(pen.on(layout.box))
    title, scale, out, into, freeze = layout.tools.columns(
        _NAMES_WIDTH, layout.tools.w - _NAMES_WIDTH - 20, 4.5, 4.5, 11
    )
    pen.on(title).text("SCOPE", -title.w / 2 + 0.5, 0, 1.7, align="left")
    pen.on(scale).text(f"{duration(scope.step_us)} a division", -scale.w / 2, 0, 1.3, MIST, align="left")
    hotspots = [
        paint_button(pen.on(out), "−", partial(state.zoom, -1)),
        paint_button(pen.on(into), "+", partial(state.zoom, 1)),
        paint_button(
            pen.on(freeze), "Resume" if scope.frozen else "Freeze", state.toggle_freeze, on=scope.frozen
        ),
    ]
    pen.on(plot).block(0, 0, plot.w, plot.h, NIGHT)
    for line in range(1, DIVISIONS):
        pen.on(plot).block((line / DIVISIONS - 0.5) * plot.w, 0, 0.1, plot.h, _GRID)
    health = state.health()
    for pin, lane in layout.lanes.items():
        _paint_name(pen.on(lane), state, pin, health.get(pin))
        hotspots.append(Hotspot(lane.columns(_NAMES_WIDTH, plot.w)[0], partial(state.choose, pin)))
    _paint_legend(pen.on(layout.legend))
    return hotspots


def _paint_name(pen: Pen, state: WorkbenchState, pin: int, health: SwitchHealth | None) -> None:
    lane, button = pen.box, state.buttons[pin]
    left = -lane.w / 2
    if pin == state.pin:
        pen.block(left + _NAMES_WIDTH / 2, 0, _NAMES_WIDTH, lane.h, BUTTON)
        pen.block(_NAMES_WIDTH / 2, 0, lane.w - _NAMES_WIDTH, lane.h, MIST, 0.08)
    pen.text(str(button), left + 0.5, 0, SMALL, color_of(button), align="left", fit=8.5)
    pen.text(str(pin), left + _NAMES_WIDTH - 0.7, 0, SMALL, DIM, typeface=Typeface.PLAIN, align="right")
    set_aside = health is not None and (health.stuck or health.chattering)
    if set_aside or state.damage[pin] != Damage():
        pen.mark("cross" if set_aside else "triangle", left + 10.3, 0, 1.4, BAD if set_aside else GOLD)


def _paint_legend(pen: Pen) -> None:
    x, y = -pen.box.w / 2 + 0.5, 0.5
    for label, color, shape in (
        ("raw", CREAM, ""),
        ("filtered", GOOD, ""),
        ("first contact", GOOD, "circle"),
    ):
        if shape:
            pen.mark(shape, x + 1, y, 0.9, color)
        else:
            pen.block(x + 0.8, y, 1.6, 0.22, color)
        x += 4 + pen.text(label, x + 2.2, y, 1.05, DIM, typeface=Typeface.PLAIN, align="left")
    pen.text("wheel zooms, drag pans", pen.box.w / 2, y, 1.05, DIM, typeface=Typeface.PLAIN, align="right")


def paint_traces(pen: Pen, layout: ScopeLayout, state: WorkbenchState) -> None:
    """Draw each pin's two waves, and mark the presses and the last race."""
    scope = state.scope
    left, top, right, bottom = (round(edge) for edge in layout.plot.bounds())
    thickness = pen.pixels(0.16)

    def column(t_us: int) -> int:
        return left + (t_us - scope.start_us) * (right - left) // scope.span_us

    for signal in scope.race or ():
        if scope.start_us <= signal.t_us < scope.end_us:
            _fill(pen, column(signal.t_us), top, 1, bottom - top, color_of(signal.button), 80)
    for pin, lane in layout.lanes.items():
        channel, (_, y, _, end) = scope.channels[pin], lane.bounds()
        height = round((end - y) * 0.3)
        raw_y, filtered_y = round(y + (end - y) * 0.12), round(y + (end - y) * 0.58)
        for wave, wave_y, color in (
            (channel.raw, raw_y, color_of(state.buttons[pin])),
            (channel.filtered, filtered_y, GOOD),
        ):
            _paint_wave(pen, scope, wave, (left, wave_y, right - left, height), thickness, color)
        for press in channel.presses:
            if scope.start_us <= press.dated_us < scope.end_us:
                dot = pen.on(Box(column(press.dated_us), filtered_y + thickness / 2, 1, 1, pen.box.px))
                dot.mark("circle", 0, 0, 0.9, GOOD)


def _paint_wave(
    pen: Pen, scope: Scope, wave: Wave, rect: tuple[int, int, int, int], thickness: int, color: Color
) -> None:
    """Draw a wave, high when open, as a probe on the pin would show it. An idle line is faint."""
    x, y, w, h = rect
    stretches = list(wave.stretches(scope.start_us, scope.span_us, w))
    alpha = 55 if stretches == [(0, w, False)] else 255
    for start, end, closed in stretches:
        if closed is None:
            _fill(pen, x + start, y, end - start, h, color, alpha)
        elif closed:
            _fill(pen, x + start, y, end - start, h, color, 45)
            _fill(pen, x + start, y + h - thickness, end - start, thickness, color, alpha)
        else:
            _fill(pen, x + start, y, end - start, thickness, color, alpha)


def _fill(pen: Pen, x: int, y: int, w: int, h: int, color: Color, alpha: int) -> None:
    """Draw a rectangle in whole screen pixels, since an edge is one pixel wide."""
    pen.sprites.append(Sprite(SOLID, (x, y, w, h), 0, alpha, color))
