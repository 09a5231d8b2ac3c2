"""Turns clicks, touches and drags into presses of the same buttons that keys and pads press."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from cabinet.clock import Clock
from cabinet.panel import Button
from cabinet.rules.cards import Place
from cabinet.view.devices.controls import Controls
from cabinet.view.render.clickable import Clickable

Point = tuple[int, int]

_DRAG_FROM = 0.15  # in card widths: a click that moves less than this has only wobbled


@dataclass(eq=False, slots=True)
class _Click:
    """One click or touch. It lasts until the pointer has lifted and all of its presses have been made."""

    clicked: Clickable
    start: Point
    dragged_to: Point | None = None
    lifted: bool = False
    steps: deque[tuple[Button, ...]] = field(default_factory=deque)  # what to hold next, in turn
    held: tuple[Button, ...] = ()
    due_us: int = 0

    def plan(self, clickable: Clickable) -> None:
        for step in [clickable.presses] if clickable.together else [(one,) for one in clickable.presses]:
            if step == (self.steps[-1] if self.steps else self.held):
                self.steps.append(())  # it has to come up before it can go down again
            self.steps.append(step)


class Pointers:
    """The mouse and each finger. A `finger` of None is the mouse."""

    def __init__(self, controls: Controls, clock: Clock) -> None:
        self._controls, self._clock = controls, clock
        self._down: dict[int | None, _Click] = {}
        self._clicks: list[_Click] = []
        self._mouse_seat: int | None = None

    @property
    def drags(self) -> dict[Place, Point]:
        """Where each card that is being dragged is now."""
        clicks = self._down.values()
        return {one.clicked.drags: one.dragged_to for one in clicks if one.clicked.drags and one.dragged_to}

    def press(self, finger: int | None, point: Point, clickables: Sequence[Clickable]) -> str:
        """Begin a click. If it is on one of the window's own keys, gives that key's name."""
        self.lift(finger, point, ())
        under = _under(point, clickables)
        if not under:
            return ""
        clicked = max(under, key=lambda one: self._claim(one, finger, point))
        seats = {button.seat for button in clicked.presses}
        # A menu's presses were worked out from where its cursor is, which an earlier click is still moving.
        if any(button.seat in seats for click in self._clicks for step in click.steps for button in step):
            return ""
        if finger is None and clicked.seat is not None:
            self._mouse_seat = clicked.seat
        click = self._down[finger] = _Click(clicked, point)
        click.plan(clicked)
        self._clicks.append(click)
        self.step()
        return clicked.key

    def move(self, finger: int | None, point: Point) -> None:
        if click := self._down.get(finger):
            box = click.clicked.box
            if click.dragged_to or math.dist(point, click.start) > _DRAG_FROM * box.w * box.px:
                click.dragged_to = point

    def lift(self, finger: int | None, point: Point, clickables: Sequence[Clickable]) -> None:
        click = self._down.pop(finger, None)
        if click is None:
            return
        click.lifted = True
        if click.clicked.drags:
            own = [one for one in clickables if one.takes_drop and one.seat == click.clicked.seat]
            if (under := _under(point, own)) and under[0].box != click.clicked.box:
                click.plan(under[0])
        self.step()

    def lift_all(self) -> None:
        for finger in list(self._down):
            self.lift(finger, (0, 0), ())

    def step(self) -> None:
        """Make the presses and releases that are due. Call this in every frame."""
        now_us = self._clock()
        for click in [click for click in self._clicks if click.due_us <= now_us]:
            if not (click.steps or click.lifted):
                continue
            before, click.held = click.held, click.steps.popleft() if click.steps else ()
            click.due_us = now_us + self._controls.shortest_press_us
            for button in before:
                self._controls.hold((click, button), None)
            for button in click.held:
                self._controls.hold((click, button), button)
            if click.lifted and not (click.held or click.steps):
                self._clicks.remove(click)

    def _claim(self, clickable: Clickable, finger: int | None, point: Point) -> tuple[bool, bool, float]:
        """Ranks the seats that share a pile.

        The mouse is one person's. A touch is for whoever has a card picked, or else for whoever's side of the
        pile it is on.
        """
        box, home = clickable.box, clickable.home or clickable.box
        toward_home = math.atan2(home.center_y_px - box.center_y_px, home.center_x_px - box.center_x_px)
        toward_point = math.atan2(point[1] - box.center_y_px, point[0] - box.center_x_px)
        own = finger is None and clickable.seat == self._mouse_seat
        return own, clickable.picked, math.cos(toward_home - toward_point)


def _under(point: Point, clickables: Sequence[Clickable]) -> list[Clickable]:
    """The topmost clickable at a point, and any that share its box."""
    found = [one for one in reversed(clickables) if one.box.holds(*point)]
    return [one for one in found if one.box == found[0].box]
