"""The pads that are plugged in: what each one's controls press, and which seat it has."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from cabinet.panel import PANEL_KEYS, SEAT_CAPS, START, Button
from cabinet.settings.controls import KEYBOARD, Bindings, device_name
from cabinet.view.devices import pad_layout
from cabinet.view.devices.joysticks import PadAdded

_LONGEST_NAME = 60


@dataclass(eq=False, slots=True)
class Pad:
    """One gamepad or encoder."""

    model: str  # its name and USB ids
    name: str  # in the settings: its model, followed by " #2" if it is the second of that model
    sdl_mapping: Mapping[str, str]
    marks: Mapping[str, str]
    bindings: Bindings = field(default_factory=dict)
    guessed: bool = False  # neither SDL nor the settings say what its controls are
    seat: int | None = None  # where its buttons go if they name no seat; taken at its first press

    def mark(self, control: str) -> str:
        return self.marks.get(control) or pad_layout.plain_mark(control)

    def buttons(self) -> Iterator[tuple[str, Button]]:
        """Each control and the button that it presses now."""
        for control, button in self.bindings.items():
            if not _needs_seat(button):
                yield control, button
            elif self.seat is not None:
                yield control, button._replace(seat=self.seat)


class Pads:
    """Gives each pad its bindings when it is plugged in, and a seat when it is first pressed."""

    def __init__(self) -> None:
        self.plugged_in: dict[int, Pad] = {}  # by SDL's instance id
        self._mapped: Mapping[str, Bindings] = {}
        self._first_seat = self._first_mapped_seat = 0
        self._vacated_by: dict[int, str] = {}  # the model that was pulled out of each seat

    def configure(self, mapped: Mapping[str, Bindings], first_seat: int, first_mapped_seat: int) -> None:
        """Apply new settings, which frees every seat.

        Pads take seats from `first_seat` up. A device that was mapped for player 1 has `first_mapped_seat`.
        """
        self._mapped, self._first_seat, self._first_mapped_seat = mapped, first_seat, first_mapped_seat
        self._vacated_by.clear()
        for pad in self.plugged_in.values():
            pad.seat = None
            self._bind(pad)

    def add(self, added: PadAdded) -> None:
        model = device_name(added.name)[:_LONGEST_NAME].strip()
        if added.vendor or model.lower() in ("", KEYBOARD):
            model = f"{model} ({added.vendor:04x}:{added.product:04x})".strip()
        taken = {pad.name for pad in self.plugged_in.values()}
        names = (model if number == 1 else f"{model} #{number}" for number in count(1))
        marks = pad_layout.control_marks(added.sdl_mapping, added.vendor)
        pad = Pad(model, next(name for name in names if name not in taken), added.sdl_mapping, marks)
        self._bind(pad)
        self.plugged_in[added.pad] = pad

    def remove(self, pad_id: int) -> Pad:
        pad = self.plugged_in.pop(pad_id)
        if pad.seat is not None:
            self._vacated_by[pad.seat] = pad.model
        return pad

    def press(self, pad: Pad, control: str) -> Button | None:
        """The button that this control presses, if any. The pad takes a seat now if it needs one."""
        button = pad.bindings.get(control)
        if button is None:
            return None
        # An axis of an unknown device may be a sensor, which moves with nobody there.
        deliberate = not (pad.guessed and control[0] in "+-")
        wants_seat = (_needs_seat(button) or button == START) and any(map(_needs_seat, pad.bindings.values()))
        if pad.seat is None and deliberate and wants_seat:
            pad.seat = self._free_seat(pad)
        return dict(pad.buttons()).get(control)

    def _free_seat(self, pad: Pad) -> int | None:
        """The seat that this model was pulled out of, or else the first that no other pad has."""
        taken = {button.seat for other in self.plugged_in.values() for _, button in other.buttons()}
        free = [seat for seat in range(self._first_seat, len(SEAT_CAPS)) if seat not in taken]
        vacated = [seat for seat, model in self._vacated_by.items() if model == pad.model and seat in free]
        if vacated:
            del self._vacated_by[vacated[-1]]
            return vacated[-1]
        return next(iter(free), None)

    def _bind(self, pad: Pad) -> None:
        mapped = self._mapped.get(pad.name)
        if mapped is None:
            # Another pad of this model lends its mapping, unless that is tied to a seat.
            lent = self._mapped.get(pad.model, {})
            mapped = lent if all(button.seat is None for button in lent.values()) else {}
        has_panel = any(button.key in PANEL_KEYS for button in mapped.values())
        bindings = {
            control: button._replace(seat=button.seat + self._first_mapped_seat)
            if button.seat is not None
            else button
            for control, button in mapped.items()
        }
        if not has_panel:
            for control, button in pad_layout.default_bindings(pad.sdl_mapping).items():
                bindings.setdefault(control, button)
        pad.bindings, pad.guessed = bindings, not (has_panel or pad.sdl_mapping)


def _needs_seat(button: Button) -> bool:
    return button.seat is None and button.key in PANEL_KEYS
