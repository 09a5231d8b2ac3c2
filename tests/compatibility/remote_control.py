"""The `speed-cabinet` command, with a keyboard and a clock that a test works through stdin.

The line `key Q+U` taps those keys together, by pygame's KSCAN names. The line `skip SECONDS` moves Python's
monotonic clock forward. Each is answered with an empty line on stdout. Unseeded random generators get a fixed
seed, so that each run has the same deals. None of the game's own code is patched.
"""

import contextlib
import os
import random
import runpy
import threading
import time

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame

_real_ns = time.perf_counter_ns
_skipped_ns = 0
_seed = random.Random.seed
_get_events = pygame.event.get
_reading_keys = threading.Event()


def _get_events_and_say_so(*arguments, **options):
    _reading_keys.set()
    return _get_events(*arguments, **options)


def _skip(seconds):
    global _skipped_ns
    _skipped_ns += round(seconds * 1e9)


def _tap(names):
    _reading_keys.wait()
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        for name in names.split("+"):
            scancode = getattr(pygame, f"KSCAN_{name}")
            with contextlib.suppress(pygame.error):  # Esc closes the window before the key is up
                pygame.event.post(pygame.event.Event(kind, scancode=scancode, key=0, mod=0))
        time.sleep(0.02)  # a finger's time on the key


def _obey():
    with open(0, "rb", buffering=0, closefd=False) as stdin:  # a buffer's lock would hold up the exit
        for line in stdin:
            action, argument = line.decode().split()
            _tap(argument) if action == "key" else _skip(float(argument))
            os.write(1, b"\n")


if __name__ == "__main__":
    time.perf_counter_ns = lambda: _real_ns() + _skipped_ns
    random.Random.seed = lambda self, seed=None: _seed(self, 1 if seed is None else seed)
    pygame.event.get = _get_events_and_say_so
    threading.Thread(target=_obey, daemon=True).start()
    runpy.run_module("cabinet.cli", run_name="__main__")
