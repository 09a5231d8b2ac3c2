"""The frame loop: read the window's events, step the game, and draw it. Nothing slow happens here."""

import time
from collections.abc import Callable
from typing import Protocol

from cabinet.clock import MS, SECOND, Clock
from cabinet.engine import Engine
from cabinet.frame_pacer import FramePacer
from cabinet.i18n import translated_into
from cabinet.scenes.frame import Frame
from cabinet.scenes.service_menu import map_controls
from cabinet.settings.key_names import scancode_of
from cabinet.view.devices import keyboard
from cabinet.view.devices.joysticks import PadMoved
from cabinet.view.devices.pointers import Pointers
from cabinet.view.devices.window_events import (
    Devices,
    Exposed,
    FocusLost,
    KeyMoved,
    MouseButton,
    MouseMoved,
    Quit,
    WindowEvent,
)
from cabinet.view.out_of_memory import is_out_of_memory
from cabinet.view.render.art_cache import WHOLE_BY_US, ArtCache
from cabinet.view.render.box import Box
from cabinet.view.render.clickable import Clickable
from cabinet.view.render.pen import Pen
from cabinet.view.render.screen import Screen
from cabinet.view.render.sprites import Sprite
from cabinet.view.scene_painter import ScenePainter

_STEP_US = 4 * MS  # how often the game runs between frames, so that a press is heard before it is seen
_ASLEEP_STEP_US = 100 * MS  # how often it runs while the cabinet sleeps
_STILL_AFTER_US = WHOLE_BY_US + 100 * MS  # a new page can stay the same for a moment while its art is drawn


class Surround(Protocol):
    """What shares the window with the table: the simulator's panels and workbench."""

    def table_area(self, window: Box) -> Box: ...

    def handle(self, event: WindowEvent) -> None: ...

    def paint(self, pen: Pen, frame: Frame) -> None:
        """Paint over the table's sprites. The pen's box is the whole window, in pixels."""


class Loop:
    def __init__(self, engine: Engine, screen: Screen, clock: Clock) -> None:
        self.engine, self.screen = engine, screen
        self.scene_painter = ScenePainter(ArtCache(screen.load, clock))
        self.surround: Surround | None = None
        # `run` calls each of these after every frame, to do a small piece of work such as making one sound.
        # Each returns False when it had nothing to do.
        self.idle_tasks: list[Callable[[], bool]] = []
        self.running = True
        self.is_still = False  # the picture has not changed for a while, so a short stall would not be seen
        self._changed_us = clock()
        self.pacer = FramePacer(screen.refresh_hz, vsync=screen.waits_for_vsync)
        self._clock = clock
        self.devices = Devices(screen)
        self._pointers = Pointers(engine.controls, clock)
        self._surround_clickables: list[Clickable] = []

    def run(self) -> None:
        self.start()
        while self.running:
            self._run_paced_frame()
            self.run_idle_tasks()
            next_start_us = self.pacer.next_start_us(self._clock())
            if self.engine.director.asleep:
                self._sleep_until(self._clock() + _ASLEEP_STEP_US)
            else:
                self._wait_until(next_start_us)

    def start(self) -> None:
        """Do what would stall any later frame, such as opening the sound, and then show the first."""
        self.screen.reserve_memory()
        self.devices.look_for_pads()
        self.step()  # from which the speaker learns its settings
        self.run_idle_tasks()
        self.run_frame()

    def run_idle_tasks(self) -> None:
        for task in self.idle_tasks:
            task()

    def _run_paced_frame(self) -> None:
        began_us = self._clock()
        if not self._submit(self.step()):
            self.pacer.unchanged(began_us)
            return
        submitted_us, cpu_before_ns = self._clock(), time.thread_time_ns()
        self.screen.present()
        shown_us = self._clock()
        # With vsync most of `present` is waiting, so only its CPU time counts toward the frame's cost.
        present_us = min((time.thread_time_ns() - cpu_before_ns) // 1000, shown_us - submitted_us)
        self.pacer.shown(began_us, submitted_us - began_us + present_us, shown_us)

    def run_frame(self) -> bool:
        """True if anything was drawn."""
        return self.draw(self.step())

    def draw(self, frame: Frame) -> bool:
        """True if it differed from the last."""
        drew = self._submit(frame)
        if drew:
            self.screen.present()
        return drew

    def _submit(self, frame: Frame) -> bool:
        """True if there is something new to present."""
        if frame.asleep:
            self.screen.sleep()
            return False
        self.screen.wake()
        if has_changed := self.screen.submit(self.paint(frame)):
            self._changed_us = frame.now_us
        self.is_still = frame.now_us - self._changed_us >= _STILL_AFTER_US
        return has_changed

    def step(self) -> Frame:
        """Take the window's events, and run the game up to now."""
        self._handle_window_events()
        self._pointers.step()
        return self.engine.step()

    def paint(self, frame: Frame) -> list[Sprite]:
        """The frame's display list. If its painter fails, the cabinet goes back to attract mode."""
        window = Box.of_pixels(0, 0, *self.screen.size)
        area = self.surround.table_area(window) if self.surround else window
        self.scene_painter.drags = self._pointers.drags
        try:
            sprites = self.scene_painter.paint(frame, area)
        except Exception as error:
            if is_out_of_memory(error, self.screen):  # attract mode would need just as much
                raise
            self.engine.director.recover(error)
            frame = self.engine.director.describe()
            sprites = self.scene_painter.paint(frame, area)
        if self.surround:
            pen = Pen(self.scene_painter.art_cache, self.scene_painter.pile_caps, window, sprites)
            with translated_into(frame.language):
                self.surround.paint(pen, frame)
            self._surround_clickables = pen.clickables
        return sprites

    def _wait_until(self, t_us: int) -> None:
        while self.running and t_us - self._clock() > _STEP_US + _STEP_US // 2:
            self._sleep_until(self._clock() + _STEP_US)
            self.step()
        self._sleep_until(t_us)

    def _sleep_until(self, t_us: int) -> None:
        # In a window the keys are the buttons, so each is taken as it comes and not at the next frame.
        while (
            self.running
            and self.engine.director.machine.windowed
            and (left_us := t_us - self._clock()) > 2 * MS
        ):
            self._handle_window_events(left_us - MS)  # SDL's wait may overrun by a millisecond
        time.sleep(max(t_us - self._clock(), 0) / SECOND)

    def _quit(self) -> None:
        self.running, self.engine.director.machine.quitting = False, True

    def _handle_window_events(self, wait_us: int = 0) -> None:
        for event in self.devices.take(wait_us):
            self.handle(event)

    def handle(self, event: WindowEvent) -> None:
        director, controls = self.engine.director, self.engine.controls
        match event:
            case KeyMoved(down=True) | MouseButton(down=True) | PadMoved(down=True, at_rest=False) if (
                director.asleep
            ):
                director.wake()  # even Esc does no more. `controls` still hears it, since it may be a coin
            case KeyMoved(keyboard.FULLSCREEN_KEY, True):
                self.screen.toggle_fullscreen()
            case KeyMoved() if controls.mapping:
                pass  # the mapping page takes every key, and Esc closes it
            case KeyMoved(keyboard.MAPPING_KEY, True):
                director.open_flow(map_controls)
            case Quit():
                self._quit()
            case KeyMoved(keyboard.QUIT_KEY, True) if director.ask_to_quit():
                self._quit()
            case FocusLost():
                director.request_pause()
            case KeyMoved(keyboard.WIZARD_KEY, True):
                director.open_wizard()
            case Exposed():
                self.screen.invalidate()
        controls.handle(event)
        self._handle_pointer(event)
        if self.surround:
            self.surround.handle(event)

    def clickables(self) -> list[Clickable]:
        """What can be clicked in the frame that is showing, back to front."""
        return self.scene_painter.clickables() + self._surround_clickables

    def _handle_pointer(self, event: WindowEvent) -> None:
        match event:
            case MouseButton(x_px, y_px, 1, True, finger):
                if scancode := scancode_of(self._pointers.press(finger, (x_px, y_px), self.clickables())):
                    self.handle(KeyMoved(scancode, True))
                    self.handle(KeyMoved(scancode, False))
            case MouseButton(x_px, y_px, 1, False, finger):
                self._pointers.lift(finger, (x_px, y_px), self.clickables())
            case MouseMoved(x_px, y_px, finger):
                self._pointers.move(finger, (x_px, y_px))
                self.devices.show_pointing(any(one.box.holds(x_px, y_px) for one in self.clickables()))
            case FocusLost():
                self._pointers.lift_all()
