"""Feeds the current scene, moves on to the next, and handles what no scene owns: coins and service."""

import logging
from collections import deque
from collections.abc import Callable, Iterable
from typing import TypeVar

from cabinet.clock import SECOND
from cabinet.panel import COIN, DEAD, HAND_KEYS, PANEL_BUTTONS, SERVICE, Button, Change, Signal
from cabinet.round.events import Raced
from cabinet.scenes.dead_wire import DeadWireDetector
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.main_flow import main_flow
from cabinet.scenes.scene import Flow, Scene
from cabinet.scenes.service_menu import first_start, service_menu, wiring_wizard

CHORD_US = 5 * SECOND
_log = logging.getLogger(__name__)

T = TypeVar("T")
OperatorFlow = Callable[[Machine], Flow[None]]


class Director:
    def __init__(self, machine: Machine, opening: OperatorFlow | None = None) -> None:
        """`opening` comes before attract mode. By default it is the offer made at the very first start."""
        self.machine = machine
        self.races: deque[Raced] = deque(maxlen=20)
        self.failures = 0
        self.in_operator_flow = False  # in the service menu, or whatever else has taken attract mode's place
        self.now_us = machine.last_press_us = machine.now_us
        self._pins = machine.settings.pins
        self._dead_wires = DeadWireDetector()
        self._chord: tuple[int, int] | None = None  # the seat that holds it, and when it will be complete
        self._wizard_wanted = False
        self._flow = self._program(opening or (first_start if machine.store.first_start else None))
        self.scene: Scene = next(self._flow)

    def step(self, signals: Iterable[Signal], known_us: int) -> None:
        """Take the signals since the last step, and let time pass to where they are known to be complete."""
        for signal in signals:
            self._guarded(self._feed, signal)
        self._guarded(self._advance, known_us)
        if self._wizard_wanted:
            self._wizard_wanted = False
            self._begin(wiring_wizard)
        if self.machine.settings.pins != self._pins:
            self._pins = self.machine.settings.pins
            self.machine.switches.rewire(self._pins.buttons())
        self.machine.records.replay_mb = self.machine.settings.storage.replay_mb

    def open_wizard(self) -> None:
        """For a keyboard or the console. Safe on any thread."""
        self._wizard_wanted = True

    def recover(self) -> None:
        """Call while handling an exception from a scene: it is logged, and attract mode begins again."""
        _log.exception("%s failed, so the cabinet went back to attract mode.", type(self.scene).__name__)
        self.failures += 1
        self._begin(None)

    def close(self) -> None:
        self._flow.close()

    def _guarded(self, action: Callable[[T], None], argument: T) -> None:
        try:
            action(argument)
        except Exception:
            self.recover()

    def _program(self, operator_flow: OperatorFlow | None) -> Flow[None]:
        self.in_operator_flow = operator_flow is not None
        if operator_flow:
            yield from operator_flow(self.machine)
        self.in_operator_flow = False
        yield from main_flow(self.machine)

    def _begin(self, operator_flow: OperatorFlow | None) -> None:
        flow, self._flow = self._flow, self._program(operator_flow)
        try:
            flow.close()
        finally:
            self.machine.now_us, self._chord = self.now_us, None
            self.scene = next(self._flow)

    def _advance(self, t_us: int) -> None:
        if self._chord and self._chord[1] <= t_us:
            self._run_to(self._chord[1])
            if self._chord and self.scene.interruptible:
                self._begin(service_menu)
            self._chord = None
        self._run_to(t_us)

    def _run_to(self, t_us: int) -> None:
        self.now_us = max(self.now_us, t_us)
        while True:
            if self.scene.ended_us is None:
                self.scene.advance(self.now_us)
                self._note_race()
            if self.scene.ended_us is None:
                return
            self.machine.now_us = self.scene.ended_us
            self.scene = next(self._flow)

    def _note_race(self) -> None:
        race = self.scene.race
        if race and not (self.races and self.races[-1] is race):
            self.races.append(race)

    def _feed(self, signal: Signal) -> None:
        self._advance(signal.t_us)
        signal = signal._replace(t_us=self.now_us)
        if signal.button is not None:
            self._track(signal, signal.button)
        pressed = signal.change is Change.PRESS
        if pressed and signal.button == COIN:
            self.machine.records.add_coin(self.machine.settings.coins.per_credit)
            self.machine.sounds.append(Cue.COIN)
            self.scene.coin(self.now_us)
        if pressed and signal.button == SERVICE and not self.in_operator_flow:
            self._begin(service_menu)
        elif self.in_operator_flow or signal.button not in (COIN, SERVICE):
            self.scene.feed(signal)
        self._run_to(self.now_us)

    def _track(self, signal: Signal, button: Button) -> None:
        machine = self.machine
        if signal.change in DEAD:
            machine.dead[button] = signal.change
        elif signal.change is not Change.RELEASE:
            machine.dead.pop(button, None)
        if signal.change is not Change.PRESS:
            machine.down.discard(button)
            if self._chord and self._chord[0] == button.seat and button.key in HAND_KEYS:
                self._chord = None
            return
        machine.down.add(button)
        machine.last_press_us = signal.t_us
        if button not in PANEL_BUTTONS or button.seat is None:
            return
        scene = self.scene
        for silent in self._dead_wires.hear(button, scene.keys_in_use(button.seat)):
            if silent not in machine.dead:
                self._feed(Signal(signal.t_us, Change.SILENT, silent))
        chord = all(Button(button.seat, key) in machine.down for key in HAND_KEYS)
        if chord and button.key in HAND_KEYS and scene.interruptible:
            self._chord = (button.seat, signal.t_us + CHORD_US)
