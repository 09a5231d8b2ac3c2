"""Checks that each layout in SDL's community controller list reaches all seven buttons, and none by Home.

    python -m tests.view.devices.controller_list PATH/gamecontrollerdb.txt

The list is at https://github.com/mdqinc/SDL_GameControllerDB. Each layout, of whichever platform, is given to
the real SDL as a virtual joystick. Then each of its controls is pressed, and the game's signals are read.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from cabinet.clock import VirtualClock
from cabinet.inputs.reader import Reading
from cabinet.panel import PANEL_KEYS, Change
from cabinet.view.devices.controls import Controls
from cabinet.view.devices.window_events import Devices
from cabinet.view.render.screen import Screen
from tests.view.devices.virtual_pads import VirtualPad, loaded_sdl


def controls_of(layout):
    """The layout's usable controls, and the one that is Home or None. A stick counts as two controls."""
    usable, home = set(), None
    for role, source in re.findall(r"([+-]?\w+):(b\d+|h\d+\.\d+|[+-]?a\d+~?)(?=,|$)", layout):
        if source[0] != "a":
            controls = {source.removesuffix("~")}
        elif re.fullmatch("(left|right)[xy]", role):
            controls = {sign + source.removesuffix("~") for sign in "+-"}
        else:
            controls = {f"-{source[:-1]}" if source.endswith("~") else f"+{source}"}
        if role == "guide":
            (home,) = controls
        usable |= controls
    return usable - {home}, home


def faults_of(sdl, devices, layout, number):
    """What is wrong with this layout: buttons that nothing reaches, or any button on Home."""
    controls = Controls(VirtualClock(0), windowed=True)

    def pressed_keys():
        for event in devices.take():
            controls.handle(event)
        signals = controls.merge(Reading([], 10**12))
        return {signal.button.key for signal in signals if signal.change is Change.PRESS}

    def tap(control):
        pad.set(control, True)
        keys = pressed_keys()
        pad.set(control, False)
        return keys | pressed_keys()

    usable, home = controls_of(layout)
    pad = VirtualPad(sdl, "Listed pad", layout, buttons=200, axes=32, hats=8, product=number)
    faults = [f"{key} is pressed with nobody there" for key in pressed_keys()]
    reached = {key for control in sorted(usable) for key in tap(control)}
    faults += [f"nothing reaches {key}" for key in PANEL_KEYS if key not in reached]
    faults += [f"Home presses {key}" for key in (tap(home) if home else ())]
    pad.unplug()
    pressed_keys()
    return faults


def main(path):
    devices = Devices(Screen("headless", (320, 240)))
    devices.look_for_pads()
    sdl, counts = loaded_sdl(), Counter()
    for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), start=1):
        if not (found := re.fullmatch(r"\w+,([^,]*),(.*)platform:([^,]+),?", line)):
            continue
        name, layout, platform = found.groups()
        if len(controls_of(layout)[0]) < len(PANEL_KEYS):
            outcome = "too few controls"
        elif faults := faults_of(sdl, devices, layout, number):
            outcome = "FAILED"
            print(f"line {number}, {name}: {'; '.join(faults)}")
        else:
            outcome = "reach all seven"
        counts.update([(platform, outcome), ("all", outcome)])
    for (platform, outcome), count in sorted(counts.items()):
        print(f"{platform:<10}{count:>6} {outcome}")
    return int(not counts or counts["all", "FAILED"] > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
