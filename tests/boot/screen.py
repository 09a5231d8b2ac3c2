"""Watches the machine's screen from outside, and reads the words on it."""

import io
import os
import re
import subprocess
import time

import numpy as np
from PIL import Image, ImageOps

from tests.boot.machine import PATIENCE_S


def words_on(picture):
    """In lower case, with nothing between words but single spaces."""
    brightest = Image.fromarray(np.asarray(picture).max(axis=2))  # colored letters are as bright as white
    page = ImageOps.invert(brightest).resize((2 * picture.width, 2 * picture.height), Image.BICUBIC)
    file = io.BytesIO()
    page.save(file, "ppm")
    read = subprocess.run(
        ["tesseract", "-", "-", "--psm", "11", "-c", "tessedit_do_invert=0"],
        input=file.getvalue(),
        capture_output=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        check=True,
    )
    return " ".join(re.findall(r"\w+", read.stdout.decode().lower()))


def is_colorful(picture):
    """A text console is not, and neither is a blank screen."""
    pixels = np.asarray(picture.reduce(8))
    return (np.ptp(pixels, axis=2) > 8).mean() > 0.3


def shows(machine, phrase, within_s=0):
    """The first picture with this phrase on it, or None if none comes in time, by the guest's clock."""
    deadline, last = time.monotonic() + within_s, None
    while True:
        picture = machine.photograph()
        if picture != last:
            paused_at = time.monotonic()
            with machine.paused():
                if _reads_as(words_on(picture), phrase):
                    return picture
            deadline += time.monotonic() - paused_at
        if time.monotonic() >= deadline:
            return None
        last = picture
        time.sleep(2)


def _reads_as(words, phrase):
    """One letter may have been misread."""
    return any(re.search(f"{phrase[:at]}.{phrase[at + 1 :]}", words) for at in range(len(phrase)))


def stops_showing(machine, phrase, within_s=120):
    """Whether the phrase goes in time."""
    deadline = time.monotonic() + within_s
    while shows(machine, phrase):
        if time.monotonic() >= deadline:
            return False
        time.sleep(1)
    return True


def expect(machine, phrase, within_s=120):
    """Wait for a phrase, and keep the picture with the evidence."""
    picture = shows(machine, phrase, within_s)
    machine.keep(picture or machine.photograph(), phrase if picture else f"not {phrase}")
    assert picture, f'The screen did not show "{phrase}" in {within_s} s. See {machine.evidence}.'
    return picture


def film(machine, seconds):
    """Two pictures a second, for a page that may be gone before its words can be read."""
    pictures, deadline = [], time.monotonic() + seconds
    while time.monotonic() < deadline:
        if (picture := machine.photograph()) not in pictures:
            pictures.append(picture)
        time.sleep(0.5)
    return pictures


def wait_for_frames(machine, count):
    """On a page that moves. After two new frames, the game has acted on every earlier press."""
    deadline, last = time.monotonic() + PATIENCE_S, machine.photograph()
    while count:
        assert time.monotonic() < deadline, f"The picture stands still. See {machine.evidence}."
        time.sleep(0.2)
        if (picture := machine.photograph()) != last:
            count, last = count - 1, picture


def wait_for_color(machine):
    """Costs the guest nothing, unlike asking it."""
    deadline = time.monotonic() + PATIENCE_S
    while not is_colorful(machine.photograph()):
        assert time.monotonic() < deadline, f"Nothing but text came on the screen. See {machine.evidence}."
        time.sleep(1)


def display_state(machine):
    """The kernel's account of the display. A pointer has a plane of its own, which QEMU's pictures omit."""
    state = machine.run(
        "sudo sh -c 'mount -t debugfs none /sys/kernel/debug; cat /sys/kernel/debug/dri/0/state'"
    )
    mode = re.search(r'mode: ".*": (\d+) \d+ (\d+) \d+ \d+ \d+ (\d+)', state)  # hertz, clock, then timings
    hertz, width, height = map(int, mode.groups())
    return {"size": (width, height), "hertz": hertz, "drawn_by": re.findall(r"allocated by = (.+)", state)}
