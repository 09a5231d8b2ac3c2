"""The simulator's window: the table, with both panels under it."""

from cabinet.loop import Loop
from cabinet.view.box import Box
from cabinet.view.happenings import Happening, MouseButton
from cabinet.view.keyboard import key_caps
from cabinet.view.pen import Pen
from firmware_sim._header import VirtualHeader
from firmware_sim._window.panels import button_boxes, paint_panels

_BENCH = (14, 17, 23)


class SimWindow:
    def __init__(self, loop: Loop, header: VirtualHeader) -> None:
        self._controls, self._machine = loop.controls, loop.director.machine
        self._pins = {button: pin for pin, button in self._machine.settings.pins.buttons().items()}
        self._caps = key_caps()
        self._panels = Box.of_pixels(0, 0, 1, 1)

    def table_area(self, window: Box) -> Box:
        panels_px = min(round(window.w * 20 / 166), round(window.h / 4))
        self._panels = Box.of_pixels(0, window.h - panels_px, window.w, panels_px)
        return Box.of_pixels(0, 0, window.w, window.h - panels_px)

    def handle(self, happening: Happening) -> None:
        if isinstance(happening, MouseButton) and happening.button == 1:
            boxes = button_boxes(self._panels)
            under = next((b for b, box in boxes.items() if box.holds(happening.x_px, happening.y_px)), None)
            self._controls.hold("mouse", under if happening.down else None)

    def paint(self, pen: Pen, now_us: int) -> None:
        pen.on(self._panels).block(0, 0, self._panels.w, self._panels.h, _BENCH)
        paint_panels(pen, self._panels, self._machine, self._pins, self._caps)
