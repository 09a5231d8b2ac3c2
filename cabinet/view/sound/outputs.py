"""Lists the sound cards of a Pi that has no sound server, in the order in which they are worth trying.

ALSA's default is card 0, which on a Pi 3 or 4 is the headphone jack, whatever is plugged in. So a card is
opened by its name instead.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cabinet.settings.cabinet import SoundOutput


class Output(NamedTuple):
    """Somewhere that sound can be sent."""

    kind: SoundOutput
    pcm: str | None  # ALSA's name for it, or None to let SDL choose

    @property
    def name(self) -> str:
        """For a label."""
        return {"usb": "USB", "hdmi": "HDMI", "hat": "HAT"}.get(self.kind, self.kind.capitalize())

    @property
    def title(self) -> str:
        """For the middle of a sentence."""
        return TITLES[self.kind]


TITLES: dict[SoundOutput, str] = {
    "usb": "USB",
    "hdmi": "HDMI",
    "hat": "the add-on sound card",
    "jack": "the headphone jack",
    "system": "the system's default output",
}
SYSTEM_DEFAULT = Output("system", None)

# The first of a card's two lines in /proc/asound/cards, such as " 1 [vc4hdmi0  ]: vc4-hdmi - vc4-hdmi-0".
_CARD = re.compile(r"^ *(\d+) \[([\w-]+) *\]: (.*?) - (.*)$", re.MULTILINE | re.ASCII)
_NOT_A_SPEAKER = re.compile(r"Controller|Dummy|Loopback")  # some gamepads are also USB sound cards


def list_outputs(root: Path = Path("/")) -> list[Output]:
    """Each card that can play, best first: USB, a connected HDMI port, an add-on card, the headphone jack.

    If the owner has configured ALSA's default, as raspi-config does, that comes second, after USB.
    """
    outputs = []
    for number, card, driver, name in _CARD.findall(_text(root / "proc/asound/cards")):
        devices = sorted(
            int(node.name.partition("D")[2][:-1]) for node in root.glob(f"dev/snd/pcmC{number}D*p")
        )
        if not devices or _NOT_A_SPEAKER.search(name):
            continue
        if not card.startswith("vc4hdmi"):
            kind: SoundOutput = "usb" if driver == "USB-Audio" else "jack" if card == "Headphones" else "hat"
            outputs.append(Output(kind, f"plughw:CARD={card},DEV={devices[0]}"))
        elif _is_connected(root, port=2 if card == "vc4hdmi1" else 1):
            # The port takes only IEC958 frames. Its own default makes them; plughw cannot before ALSA 1.2.12.
            outputs.append(Output("hdmi", f"sysdefault:CARD={card}"))
    configs = (root / "etc/asound.conf", root / os.environ.get("HOME", "/").lstrip("/") / ".asoundrc")
    if "AUDIODEV" in os.environ or any(map(_text, configs)):
        outputs.append(SYSTEM_DEFAULT)
    return sorted(outputs, key=lambda output: ("usb", "system", "hdmi", "hat", "jack").index(output.kind))


def in_order_for(wanted: SoundOutput, outputs: Sequence[Output]) -> list[Output]:
    """The outputs to try: those of the wanted kind, and then the rest, since any sound beats none."""
    first = (
        [SYSTEM_DEFAULT] if wanted == "system" else [output for output in outputs if output.kind == wanted]
    )
    return list(dict.fromkeys([*first, *outputs]))


def _is_connected(root: Path, port: int) -> bool:
    return any(
        _text(status) != "disconnected" for status in root.glob(f"sys/class/drm/card*-HDMI-A-{port}/status")
    )


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8", "replace").strip()
    except OSError:
        return ""
