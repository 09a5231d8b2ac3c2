"""Which key is which button. Keys are chosen by position, so they lie the same on every layout."""

import pygame

from cabinet.panel import COIN, PANEL_BUTTONS, SERVICE, START, Button

_PANELS = ("Q", "W", "E", "R", "T", "C", "V", "U", "I", "O", "P", "LEFTBRACKET", "LEFT", "RIGHT")
_NAMES = dict(zip(PANEL_BUTTONS, _PANELS, strict=True)) | {START: "SPACE", COIN: "F1", SERVICE: "F2"}

BUTTONS: dict[int, Button] = {getattr(pygame, f"KSCAN_{name}"): button for button, name in _NAMES.items()}
# On an installed cabinet F1 would be a free coin for anyone with a keyboard.
BUTTONS_WITHOUT_COIN = {scancode: button for scancode, button in BUTTONS.items() if button != COIN}
WIZARD_KEY: int = pygame.KSCAN_F3
QUIT_KEY: int = pygame.KSCAN_ESCAPE


def key_caps() -> dict[Button, str]:
    """What is printed on each button's key, on this keyboard. Needs an open `Screen`."""
    # pygame cannot map a scancode to its character. But the sequence that `get_pressed` returns is indexed
    # by character and stored by scancode, so one filled with 0, 1, 2... gives each character's scancode.
    scancodes = type(pygame.key.get_pressed())(range(512))  # type: ignore[arg-type]
    printed = {int(scancodes[code]): chr(code) for code in range(0x4FF, 0x20, -1)}
    caps = {button: printed.get(scancode, "").upper() for scancode, button in BUTTONS.items()}
    return {
        button: cap if cap.isprintable() and cap else _NAMES[button].title() for button, cap in caps.items()
    }
