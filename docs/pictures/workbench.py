"""Takes workbench.png from the real simulator: .venv/bin/python docs/pictures/workbench.py"""

from pathlib import Path

import pygame

from cabinet.assemble import Parts, open_cabinet
from cabinet.clock import MS, VirtualClock
from cabinet.loop import Loop
from cabinet.storage.settings.store import SettingsStore
from cabinet.view.devices.window_events import MouseButton
from cabinet.view.simulator.window import SimWindow
from firmware_sim import NEW, VirtualHeader
from firmware_sim._lamp_chip import LampBoard

SIZE = (1600, 900)
FRAME_MS = 100
SEED = 5
P1_RIGHT, P2_RIGHT, P2_HAND5 = 24, 16, 13


def stage(loop: Loop, header: VirtualHeader, clock: VirtualClock, lamps: LampBoard) -> None:
    """Start a round for two, set one wire chattering, and race a worn switch against a new one."""
    window = loop.surround = SimWindow(
        loop.engine.director.machine.settings, loop.engine.reader, header, clock, lamps
    )

    def wait(ms: int) -> None:
        for _ in range(ms // FRAME_MS):
            clock.now_us += FRAME_MS * MS
            loop.run_frame()

    def click(label: str) -> None:
        texts = [sprite for sprite in loop.paint(loop.engine.step()) if sprite.picture.words]
        words = [sprite.picture.words for sprite in texts]  # each digit is a sprite of its own
        first = next(index for index in range(len(words)) if "".join(words[index:]).startswith(label))
        x, y, w, h = texts[first].rect
        for down in (True, False):
            window.handle(MouseButton(x + w // 2, y + h // 2, 1, down))
        wait(FRAME_MS)

    for pin in (P1_RIGHT, P2_RIGHT, P1_RIGHT, P2_RIGHT):
        header.tap(pin)
        wait(700)
    header.set_contact(P2_HAND5, NEW)
    wait(7_000)
    for label in ("p2.hand3", "Chattering", "p1.hand5", "Worn"):
        click(label)
    wait(700)
    for _ in range(5):  # enough presses for the wear to be flagged
        click("Stage a race")
        wait(400)


if __name__ == "__main__":
    now = VirtualClock()
    pins, board = VirtualHeader(now, SEED), LampBoard()
    with (
        SettingsStore.in_memory() as store,
        open_cabinet(Parts(store, pins, "headless", SIZE, seed=SEED, clock=now, lamp_board=board)) as game,
    ):
        stage(game, pins, now, board)
        pygame.image.save(game.screen.screenshot(), Path(__file__).with_suffix(".png"))
