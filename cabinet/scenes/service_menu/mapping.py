"""The page that maps keys, gamepads and encoders, by asking for each button in turn.

People who play on a PC use it too, so unlike the rest of the service menu it is translated.
"""

from cabinet.clock import SECOND
from cabinet.i18n import _
from cabinet.panel import PANEL_BUTTONS, PANEL_KEYS, WIRED_BUTTONS, Button, Change, Control, Key, Signal
from cabinet.scenes.cues import Cue
from cabinet.scenes.lights import Lights
from cabinet.scenes.service_menu.page import Operator, ServicePage
from cabinet.settings.controls import KEYBOARD, ControlSettings, format_mappings
from cabinet.settings.key_names import RESERVED_KEYS

_READY_KEYBOARDS = {"F6": "mame", "F7": "standard"}  # the key that chooses each value of controls.keyboard
_PLAYER_2 = tuple(Button(1, key) for key in PANEL_KEYS)


class MappingPage(ServicePage):
    """Asks for each button in turn, and then whether to save. Esc, or holding any button, cancels it.

    While it is open, keys and pads press no buttons. Their signals name a `Control` instead.
    """

    screen_name = "mapping"
    timeout_us = 60 * SECOND

    def __init__(self, operator: Operator) -> None:
        super().__init__(Operator(operator.machine), _("Controls"))
        self.found: dict[Button, Control | None] = {}  # None for an optional button that was skipped
        self.error = ""
        self.changes: dict[str, object] = {}  # the settings to save, once the page has ended
        self._down: set[Control] = set()

    @property
    def wanted(self) -> Button | None:
        """The button being asked for; None once all are known."""
        return next((button for button in WIRED_BUTTONS if button not in self.found), None)

    def lights(self, now_us: int) -> Lights:
        held = {button for button, control in self.found.items() if control in self._down}
        wanted = frozenset({self.wanted} if self.wanted else ())
        return Lights(active=frozenset(held) | wanted, wanted=wanted)

    def counts_as_hold(self, signal: Signal) -> bool:
        return True

    def feed(self, signal: Signal) -> None:
        super().feed(signal)
        control = signal.control
        if control is None:
            return
        if signal.change is Change.PRESS:
            # One press on a pad may move two controls, as when a trigger is both a button and an axis.
            if control.device == KEYBOARD or all(other.device != control.device for other in self._down):
                self._down.add(control)
        elif control in self._down:  # only now is it known to be a tap, and not a hold
            self._down.remove(control)
            self.error = self._take(control, signal.t_us)
            if self.ended_us is None:
                self.sound(Cue.DENY if self.error else Cue.CONFIRM)

    def _take(self, control: Control, t_us: int) -> str:
        """Use a tap as the answer to the current question. Gives the reason if it will not do."""
        if control.device == KEYBOARD and control.name in RESERVED_KEYS:
            return self._take_reserved_key(control.name, t_us)
        known = next((button for button, found in self.found.items() if found == control), None)
        wanted = self.wanted
        if wanted is None:
            if known and known.key is Key.RIGHT:
                self.changes, self.ended_us = self._new_settings(self._machine.settings.controls), t_us
            elif known and known.key is Key.LEFT:
                self.found = {}
        elif known is None:
            self.found[wanted] = control
        elif wanted == _PLAYER_2[0]:
            self.found |= dict.fromkeys(_PLAYER_2)
        elif wanted not in PANEL_BUTTONS and known in PANEL_BUTTONS:
            self.found[wanted] = None
        else:
            return _("{control} is in use already. Press another.").format(control=control.mark)
        return ""

    def _take_reserved_key(self, name: str, t_us: int) -> str:
        if name in _READY_KEYBOARDS:
            self.changes = {"controls.keyboard": _READY_KEYBOARDS[name]}
        elif name != "Esc":
            return _("{control} has a job of its own. Press another.").format(control=name)
        self.ended_us = t_us
        return ""

    def _new_settings(self, old: ControlSettings) -> dict[str, object]:
        found = {button: control for button, control in self.found.items() if control}
        with_panel = {control.device for button, control in found.items() if button in PANEL_BUTTONS}
        # One player's pad may be picked up by anyone. Anything more is a built panel, whose seats are fixed.
        any_seat = len(with_panel) == 1 and KEYBOARD not in with_panel and _PLAYER_2[0] not in found
        devices = {name: dict(bindings) for name, bindings in old.by_device().items()}
        devices |= {name: {} for name in with_panel}
        for button, control in found.items():
            kept = {name: other for name, other in devices.get(control.device, {}).items() if other != button}
            devices[control.device] = kept | {
                control.name: button._replace(seat=None) if any_seat else button
            }
        changes: dict[str, object] = {"controls.mapped": format_mappings(devices)}
        if any(control.device == KEYBOARD for control in found.values()):
            changes["controls.keyboard"] = "mapped"
        return changes
