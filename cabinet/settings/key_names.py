"""The name of each key in the settings file. A key is named for its position on a US keyboard."""

import re
import string

# Each run of names starts at the number that USB gives its first key, which is also SDL's scancode.
_RUNS = {
    4: " ".join(string.ascii_uppercase + "1234567890"),
    40: "Enter Esc Backspace Tab Space Minus Equals LeftBracket RightBracket Backslash Hash Semicolon Quote "
    "Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock "
    "Pause Insert Home PageUp Delete End PageDown Right Left Down Up NumLock NumDivide NumMultiply NumMinus "
    "NumPlus NumEnter Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9 Num0 NumPeriod Less Menu",
    224: "LeftCtrl LeftShift LeftAlt LeftMeta RightCtrl RightShift RightAlt RightMeta",
}
_NAMES = {first + at: name for first, names in _RUNS.items() for at, name in enumerate(names.split())}
_SCANCODES = {name.lower(): scancode for scancode, name in _NAMES.items()}

# These open pages or work the window, so that there is a way out of any mapping.
RESERVED_KEYS = frozenset({"Esc", "F2", "F3", "F4", "F5", "F6", "F7", "F11"})


def key_name(scancode: int) -> str:
    return _NAMES.get(scancode, f"Key{scancode}")


def scancode_of(name: str) -> int | None:
    """The scancode of the key with this name, in any letter case. None if there is no such key."""
    if numbered := re.fullmatch(r"key(\d{1,3})", name.lower(), re.ASCII):
        return int(numbered[1])
    return _SCANCODES.get(name.lower())
