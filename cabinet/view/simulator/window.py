"""The simulator's window: the table, with both panels under it and the workbench beside it."""

from cabinet.clock import Clock
from cabinet.i18n import _
from cabinet.inputs.reader import PanelReader
from cabinet.scenes.frame import Frame
from cabinet.settings import Settings
from cabinet.view.devices.controls import Controls
from cabinet.view.devices.window_events import (
    FocusLost,
    KeyMoved,
    MouseButton,
    MouseMoved,
    Wheel,
    WindowEvent,
)
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.render.sprites import Sprite
from cabinet.view.simulator.panels import PANELS_H, PANELS_W, button_boxes, paint_panels
from cabinet.view.simulator.widgets import GROUND
from cabinet.view.simulator.workbench import HEIGHT, WIDTH, Workbench
from cabinet.view.simulator.workbench_state import WorkbenchState
from firmware_sim._header import VirtualHeader

_WORKBENCH_KEY = 61  # F4, as a USB keyboard numbers it
_MOST_WORKBENCH = 0.42  # of the window's width


class SimWindow:
    def __init__(
        self, settings: Settings, reader: PanelReader, controls: Controls, header: VirtualHeader, clock: Clock
    ) -> None:
        self._controls = controls
        buttons = settings.pins.buttons()
        self._pins = {button: pin for pin, button in buttons.items()}
        self._state = WorkbenchState(header, buttons, clock, reader.health, settings.input.dead_heat_us)
        reader.watch(self._state.scope)
        self._workbench = Workbench(self._state, clock)
        self._workbench_shown = True
        self._panel_sprites: list[Sprite] = []
        self._panels_inputs: object = None
        self._panels = self._side = Box.of_pixels(0, 0, 1, 1)

    def table_area(self, window: Box) -> Box:
        side_px = round(min(window.h * WIDTH / HEIGHT, window.w * _MOST_WORKBENCH))
        width_px = window.w - side_px if self._workbench_shown else window.w
        panels_px = min(round(width_px * PANELS_H / PANELS_W), round(window.h / 4))
        self._side = Box.of_pixels(width_px, 0, side_px, window.h)
        self._panels = Box.of_pixels(0, window.h - panels_px, width_px, panels_px)
        return Box.of_pixels(0, 0, width_px, window.h - panels_px)

    def handle(self, event: WindowEvent) -> None:
        match event:
            case KeyMoved(scancode, True) if scancode == _WORKBENCH_KEY:
                self._workbench_shown = not self._workbench_shown
            case MouseButton(x_px, y_px, 1, True):
                boxes = button_boxes(self._panels)
                under = next((button for button, box in boxes.items() if box.holds(x_px, y_px)), None)
                self._controls.hold("mouse", under)
                if self._workbench_shown:
                    self._workbench.mouse_down((x_px, y_px))
            case MouseButton(_, _, 1, False) | FocusLost():
                self._controls.hold("mouse", None)
                self._workbench.mouse_up()
            case MouseMoved(x_px, y_px) if self._workbench_shown:
                self._workbench.mouse_moved((x_px, y_px))
            case Wheel(x_px, y_px, steps) if self._workbench_shown:
                self._workbench.wheel((x_px, y_px), steps)

    def paint(self, pen: Pen, frame: Frame) -> None:
        inputs = (self._panels, frame.facing, frame.down, frame.dead, frame.marks)
        if inputs != self._panels_inputs:
            self._panels_inputs, self._panel_sprites = inputs, []
            self._paint_panels(Pen(pen.art_cache, self._panels, self._panel_sprites), frame)
        pen.sprites += self._panel_sprites
        self._state.update()
        if self._workbench_shown:
            self._workbench.paint(pen.on(self._side))

    def _paint_panels(self, pen: Pen, frame: Frame) -> None:
        pen.block(0, 0, pen.box.w, pen.box.h, GROUND)
        hint = _("F4 hides the workbench") if self._workbench_shown else _("F4 shows the workbench")
        paint_panels(pen, pen.box, frame, self._pins, frame.marks.by_button, hint)
