"""Makes the README's pictures from a real demo: .venv/bin/python docs/pictures/film.py"""

import sys
from pathlib import Path

import pygame
from PIL import Image

from cabinet.assemble import Parts, open_cabinet
from cabinet.clock import SECOND, VirtualClock
from cabinet.scenes.attract.demos import ClosestFinish, Demo
from cabinet.scenes.attract.pages import MeetTheRivals, Title
from cabinet.scenes.marks import Marks
from cabinet.storage.settings.store import SettingsStore
from firmware_sim import VirtualHeader

SIZE = (720, 405)
FRAME_US = 60_000
SEED = 12


def film(layout: str) -> dict[type, list[Image.Image]]:
    """The frames of attract mode's first scenes, by each scene's class, as far as the closest finish."""
    clock, scenes = VirtualClock(), {}
    with SettingsStore.in_memory() as store:
        store.change({"screen.layout": layout})
        with open_cabinet(
            Parts(store, VirtualHeader(clock), "headless", SIZE, seed=SEED, clock=clock)
        ) as loop:
            loop.engine.controls.marks = Marks  # no marks, as on a cabinet, in place of the keys
            while MeetTheRivals not in scenes:
                clock.now_us += FRAME_US
                loop.run_frame()
                picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(loop.screen.screenshot(), "RGB"))
                scenes.setdefault(type(loop.engine.director.scene), []).append(picture)
    return scenes


def save_gif(frames: list[Image.Image], path: Path) -> None:
    samples = frames[:: len(frames) // 24]
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for number, sample in enumerate(samples):
        sheet.paste(sample, (0, SIZE[1] * number))
    # One palette and no dithering, so that what did not move is the same in the next frame and costs nothing.
    palette = sheet.quantize(127, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=FRAME_US // 1000, loop=0, optimize=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    upright = film("upright")
    save_gif(
        upright[Title][: 3 * SECOND // FRAME_US] + upright[Demo] + upright[ClosestFinish], folder / "play.gif"
    )
    across = film("cocktail")[Demo]
    across[len(across) // 2].save(folder / "cocktail.png", optimize=True)
