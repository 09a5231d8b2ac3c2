"""The frame loop: read the presses, run the scene, draw it. Nothing slow happens here."""

import time
from collections.abc import Callable
from typing import Protocol

from cabinet.clock import SECOND, Clock
from cabinet.inputs.reader import PanelReader
from cabinet.panel import Signal
from cabinet.scenes.director import Director
from cabinet.scenes.machine import Cue
from cabinet.view.devices import keyboard
from cabinet.view.devices.controls import Controls
from cabinet.view.devices.window_events import Devices, Exposed, KeyMoved, Quit, WindowEvent
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.render.screen import Screen
from cabinet.view.render.sprites import Sprite
from cabinet.view.scene_painter import ScenePainter
from cabinet.view.sound.speaker import Speaker

FRAME_US = SECOND // 60
_GLANCE_US = FRAME_US // 2  # between looks at the buttons, while there is nothing new to draw


class Surround(Protocol):
    """What shares the window with the table: the simulator's panels and workbench."""

    def table_area(self, window: Box) -> Box: ...

    def handle(self, event: WindowEvent) -> None: ...

    def paint(self, pen: Pen, now_us: int) -> None:
        """Paint over the table's sprites. The pen's box is the whole window, in pixels."""


class Loop:
    def __init__(
        self, reader: PanelReader, director: Director, screen: Screen, clock: Clock, controls: Controls
    ) -> None:
        self.reader, self.director, self.screen, self.controls = reader, director, screen, controls
        self.scene_painter = ScenePainter(ArtCache(screen.load))
        self.speaker = Speaker()
        self.surround: Surround | None = None
        self.on_signal: Callable[[Signal], None] = lambda _signal: None
        self.on_frame: Callable[[int], None] = lambda _now_us: None  # after `submit`, and before `present`
        self.running = True
        self._clock = clock
        self._devices = Devices()

    def run(self) -> None:
        self.frame()  # something is on the screen before the slower devices are opened
        self._devices.look_for_pads()
        while self.running:
            began_us = self._clock()
            drew = self.frame()
            self.speaker.prepare()
            self._rest_until(
                began_us + (FRAME_US if drew and not self.screen.waits_for_vsync else _GLANCE_US)
            )

    def frame(self) -> bool:
        """One frame. Says whether anything was drawn."""
        self._listen()
        now_us = self.play()
        drew = self.screen.submit(self.paint(now_us))
        self.on_frame(now_us)
        if drew:
            self.screen.present()
        return drew

    def play(self) -> int:
        """Bring the game up to date, and give the time that it has reached."""
        reading = self.reader.read()
        signals = self.controls.merge(reading)
        self.director.step(signals, reading.known_us)
        for signal in signals:
            self.on_signal(signal)
        machine = self.director.machine
        sound = machine.settings.sound
        while machine.sounds:
            audible = sound.attract or not self.director.scene.attracting
            event = machine.sounds.popleft()
            self.speaker.play(event, sound.volume if audible or event is Cue.COIN else 0)
        return reading.known_us

    def paint(self, now_us: int) -> list[Sprite]:
        window = Box.of_pixels(0, 0, *self.screen.size)
        area = self.surround.table_area(window) if self.surround else window
        try:
            sprites = self.scene_painter.paint(self.director.scene, area, now_us)
        except Exception:
            self.director.recover()
            sprites = self.scene_painter.paint(self.director.scene, area, now_us)
        if self.surround:
            self.surround.paint(Pen(self.scene_painter.art_cache, window, sprites), now_us)
        return sprites

    def _rest_until(self, t_us: int) -> None:
        if not self.director.machine.windowed:
            time.sleep(max(t_us - self._clock(), 0) / SECOND)
        # In a window the keys are the buttons, so each is taken as it comes and not at the next frame.
        while self.running and (left_us := t_us - self._clock()) > SECOND // 1000:
            self._listen(left_us)

    def _listen(self, wait_us: int = 0) -> None:
        machine = self.director.machine
        pads = machine.settings.play.gamepads
        self.controls.first_pad_seat = 0 if pads == "p1" or (pads == "auto" and machine.windowed) else 2
        for event in self._devices.take(wait_us):
            match event:
                case Quit() | KeyMoved(keyboard.QUIT_KEY, True):
                    self.running = False
                case KeyMoved(keyboard.WIZARD_KEY, True):
                    self.director.open_wizard()
                case Exposed():
                    self.screen.forget()
            self.controls.handle(event)
            if self.surround:
                self.surround.handle(event)
