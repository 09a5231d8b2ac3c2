"""Working a cabinet by its keyboard and pads."""

from cabinet.panel import PANEL_KEYS
from cabinet.settings.key_names import scancode_of
from cabinet.view.devices.joysticks import PadAdded, PadMoved
from cabinet.view.devices.window_events import KeyMoved

XBOX = (
    "a:b0,b:b1,x:b3,y:b4,leftshoulder:b6,rightshoulder:b7,back:b10,start:b11,guide:b12,"
    "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,leftx:a0,lefty:a1,lefttrigger:a5,righttrigger:a4"
)


def plug_in(cabinet, pad, name="Pad", layout="", vendor=0):
    sdl_mapping = dict(pair.split(":") for pair in layout.split(",") if pair)
    cabinet.controls.handle(PadAdded(pad, name, vendor, 0, sdl_mapping))


def move(cabinet, control, down, pad=None):
    """With no `pad`, the control is a key's name."""
    cabinet.controls.handle(
        KeyMoved(scancode_of(control), down) if pad is None else PadMoved(pad, control, down)
    )
    cabinet.advance(ms=70)


def tap(cabinet, controls, pad=None):
    """Tap each of these in turn, and give the buttons that they pressed."""
    pressed = []
    for control in controls.split():
        move(cabinet, control, True, pad)
        pressed += sorted(map(str, cabinet.machine.down)) or ["-"]
        move(cabinet, control, False, pad)
    return " ".join(pressed)


def panel(player):
    return " ".join(f"{player}.{key}" for key in PANEL_KEYS)
