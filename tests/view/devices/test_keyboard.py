import os
import shutil
import subprocess
import sys

import pytest

SHOW_MARKS = """
from cabinet.view.devices import keyboard
import pygame
pygame.display.init()
printed = keyboard.printed_characters()
print(*(keyboard.key_mark(name, printed) for name in "Q W LeftBracket Left Space".split()))
"""


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("setxkbmap")), reason="needs Xvfb, setxkbmap")
def test_each_key_is_shown_by_what_is_printed_on_it():
    expected = {"us": "Q W [", "fr": "A Z ^", "de": "Q W Ü", "ru": "Й Ц Х", "ara": "Q W ["}  # noqa: RUF001
    shown = {}
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
            environment = os.environ | display | {"PYTHONUTF8": "1"}
            for layout in expected:
                subprocess.run(["setxkbmap", layout], env=environment, check=True)
                output = subprocess.check_output([sys.executable, "-c", SHOW_MARKS], env=environment)
                shown[layout] = output.decode().strip()
        finally:
            xvfb.terminate()
    assert shown == {layout: f"{marks} ← Space" for layout, marks in expected.items()}
