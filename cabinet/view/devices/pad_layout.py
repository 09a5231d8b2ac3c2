"""Which of a gamepad's controls is which button, until someone maps it, and what is printed on each.

SDL's mapping for a pad gives the role of each control, such as "leftshoulder": "b4". The piles go on the
shoulders, under the index fingers, and the hand lies from left to right under the thumbs.
"""

import re
from collections.abc import Mapping

from cabinet.panel import HAND_KEYS, PANEL_KEYS, PILE_KEYS, START, Button, Key
from cabinet.settings.controls import Bindings

_PILE_PAIRS = (("leftshoulder", "rightshoulder"), ("lefttrigger", "righttrigger"), ("a", "b"))
# The hand takes the first five of these that the pad has. Up and down come late, because a thumb that
# rolls on a direction pad presses two directions at once. Home ("guide") belongs to the system.
_BY_PREFERENCE = (
    *("dpleft", "dpright", "x", "a", "b", "y", "dpup", "dpdown"),
    *("lefttrigger", "righttrigger", "leftshoulder", "rightshoulder", "back"),
    *("-rightx", "+rightx", "-righty", "+righty", "-leftx", "+leftx", "-lefty", "+lefty"),
    *("leftstick", "rightstick", "paddle1", "paddle2", "paddle3", "paddle4", "touchpad", "misc1", "start"),
)
_LEFT_TO_RIGHT = ("dpleft", "dpup", "dpdown", "dpright", "back", "start", "x", "y", "a", "b")
# Many pads have a switch that moves the direction pad to the stick's axes, so the two always agree.
_STICK_FOR = {"dpleft": "-leftx", "dpright": "+leftx", "dpup": "-lefty", "dpdown": "+lefty"}
# A control that is left over does the same as its neighbor.
_NEIGHBORS = {"lefttrigger": "leftshoulder", "righttrigger": "rightshoulder", "y": "a"} | {
    stick: direction for direction, stick in _STICK_FOR.items()
}

# For a device that SDL does not know. Many Bluetooth pads number their buttons 0 1 3 4 6 7, so b7 stands
# in for the missing b2.
_UNKNOWN_DEVICE = {f"b{number}": key for number, key in enumerate(PANEL_KEYS)} | {
    **{"h0.8": Key.LEFT, "h0.2": Key.RIGHT, "-a0": Key.LEFT, "+a0": Key.RIGHT, "b7": Key.HAND3}
}

_MARKS = {
    **{"dpleft": "←", "dpright": "→", "dpup": "↑", "dpdown": "↓"},
    **{"-leftx": "←", "+leftx": "→", "-lefty": "↑", "+lefty": "↓"},
    **{"-rightx": "R←", "+rightx": "R→", "-righty": "R↑", "+righty": "R↓"},
    **{"a": "A", "b": "B", "x": "X", "y": "Y", "back": "Back", "start": "Start", "guide": "Home"},
    **{"leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT"},
    **{"leftstick": "L3", "rightstick": "R3"},
}
_SONY, _NINTENDO = 0x054C, 0x057E
_MARKS_BY_VENDOR = {
    _SONY: {
        **{"a": "✕", "b": "○", "x": "□", "y": "△"},
        **{"leftshoulder": "L1", "rightshoulder": "R1", "lefttrigger": "L2", "righttrigger": "R2"},
    },
    _NINTENDO: {
        **{"a": "B", "b": "A", "x": "Y", "y": "X", "back": "-", "start": "+"},
        **{"leftshoulder": "L", "rightshoulder": "R", "lefttrigger": "ZL", "righttrigger": "ZR"},
    },
}
_HAT_MARKS = {"1": "↑", "2": "→", "4": "↓", "8": "←"}
_AXIS_MARKS = {"-a0": "←", "+a0": "→", "-a1": "↑", "+a1": "↓"}

_SOURCE = re.compile(r"b\d+|h\d+\.\d+|(?P<half>[+-]?)(?P<axis>a\d+)(?P<inverted>~?)")


def default_bindings(sdl_mapping: Mapping[str, str]) -> Bindings:
    """The button that each control presses. A button's main control comes before its others."""
    if not sdl_mapping:
        return {control: Button(None, key) for control, key in _UNKNOWN_DEVICE.items()}
    controls = _controls_by_role(sdl_mapping)
    for direction, stick in _STICK_FOR.items():
        if direction not in controls and stick in controls:
            controls[direction] = controls.pop(stick)
    free = _usable_roles(controls)

    piles = next((pair for pair in _PILE_PAIRS if set(pair) <= set(free)), tuple(free[:2]))
    hand = [role for role in free if role not in piles][: len(HAND_KEYS)]
    hand.sort(key=[*_LEFT_TO_RIGHT, *free].index)
    keys = dict(zip(hand, HAND_KEYS, strict=False)) | dict(zip(piles, PILE_KEYS, strict=False))
    for role, neighbor in _NEIGHBORS.items():
        if role in free and neighbor in keys:
            keys.setdefault(role, keys[neighbor])
    bindings = {controls[role]: Button(None, key) for role, key in keys.items()}
    if "start" in free:
        bindings.setdefault(controls["start"], START)
    return bindings


def control_marks(sdl_mapping: Mapping[str, str], vendor: int) -> dict[str, str]:
    """What is printed on each control that SDL knows the role of."""
    controls = _controls_by_role(sdl_mapping)
    marks = _MARKS | _MARKS_BY_VENDOR.get(vendor, {})
    return {controls[role]: mark for role, mark in reversed(marks.items()) if role in controls}


def plain_mark(control: str) -> str:
    """What to show for a control whose role is not known. Buttons count from 1, as on an encoder's board."""
    if control.startswith("b"):
        return str(int(control[1:]) + 1)
    if control.startswith("h"):
        return _HAT_MARKS[control[-1]]
    return _AXIS_MARKS.get(control, f"A{int(control[2:]) + 1}{control[0]}")


def _controls_by_role(sdl_mapping: Mapping[str, str]) -> dict[str, str]:
    """SDL's mapping with each stick split into its two directions, and each trigger as half of an axis."""
    controls: dict[str, str] = {}
    for role, source in sdl_mapping.items():
        found = _SOURCE.fullmatch(source)
        if found is None:
            continue  # the mapping also holds notes, such as its platform
        if not found["axis"] or found["half"]:
            controls[role] = source.removesuffix("~")
            continue
        low, high = (sign + found["axis"] for sign in ("+-" if found["inverted"] else "-+"))
        if role in ("leftx", "lefty", "rightx", "righty"):
            controls |= {f"-{role}": low, f"+{role}": high}
        else:
            controls[role] = high
    return controls


def _usable_roles(controls: Mapping[str, str]) -> list[str]:
    """The roles that a button may go on, best first. Of two roles on one control, only the better counts."""
    role_by_control: dict[str, str] = {}
    for role in _BY_PREFERENCE:
        if role in controls and controls[role] != controls.get("guide"):
            role_by_control.setdefault(controls[role], role)
    return list(role_by_control.values())
