"""Connects the game's frames to the lamp board, real or simulated."""

from cabinet.clock import MS, Clock
from cabinet.outputs.i2c import open_header_bus
from cabinet.outputs.lamp_writer import DARK, Hookup, LampWriter
from cabinet.scenes.frame import Frame
from cabinet.settings.lamps import LampSettings
from firmware_sim._lamp_chip import LampBoard

_STEP_US = 33 * MS  # a show moves on this often, which keeps even a chase well within the bus's speed
_DIMMED = 0.3  # of the usual brightness, while attract mode is dimmed


class Lamps:
    """Add `on_frame` to the engine's listeners, and the lamps show each frame's lights."""

    def __init__(self, simulated: LampBoard | None, clock: Clock, *, real_time: bool) -> None:
        """With no `simulated` board it uses the real one, if that is fitted and the clock is real too."""
        self._simulated, self._real_time = simulated, real_time
        self._writer = LampWriter(
            simulated.open_bus if simulated else open_header_bus, clock, threaded=real_time
        )
        self._settings = LampSettings()
        self._levels_key: object = None  # all that `_levels` was worked out from
        self._levels = DARK

    def on_frame(self, frame: Frame) -> None:
        settings, lights = frame.settings.lamps, frame.lights
        self._settings = settings
        if self._simulated:  # the simulated board is always addressed and wired as the settings say
            self._simulated.address, self._simulated.wiring = settings.address, settings.wiring
        elif not (settings.fitted and self._real_time):
            self._writer.show(None, DARK)
            return
        scale = settings.brightness / 100 * (0 if frame.asleep else _DIMMED if frame.dimmed else 1)
        still = frame.settings.screen.reduced_motion
        key = (lights, scale, still, frame.now_us // _STEP_US if lights.shows or lights.wanted else None)
        if key != self._levels_key:
            self._levels_key = key
            levels = lights.levels(frame.now_us, reduced_motion=still)
            self._levels = tuple(round(level * scale * 100) / 100 for level in levels)
        self._writer.show(Hookup(settings.address, settings.wiring), self._levels)

    def notice(self) -> str | None:
        return self._writer.problem

    def why_dark(self) -> str | None:
        """The notice, or else a setting that keeps every lamp from lighting."""
        if not (self._simulated or self._settings.fitted):
            return "No lamp can light until Fitted is on."
        return self.notice() or (None if self._settings.brightness else "No lamp can light at brightness 0.")

    def close(self) -> None:
        self._writer.close()
