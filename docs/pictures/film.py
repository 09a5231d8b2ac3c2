"""Makes the README's pictures from a real demo: .venv/bin/python docs/pictures/film.py"""

import sys
from pathlib import Path

import pygame
from PIL import Image

from cabinet.assemble import Parts, open_cabinet
from cabinet.clock import SECOND, VirtualClock
from cabinet.scenes.attract.demos import Demo
from cabinet.storage.settings.store import SettingsStore
from firmware_sim import VirtualHeader

SIZE = (720, 405)
FRAME_US = SECOND // 20
SEED = 12


def film(layout: str) -> list[Image.Image]:
    """The first round of attract mode, from the deal to the win."""
    clock, frames = VirtualClock(), []
    with SettingsStore.in_memory() as store:
        store.change({"screen.layout": layout})
        with open_cabinet(
            Parts(store, VirtualHeader(clock), "headless", SIZE, seed=SEED, clock=clock)
        ) as loop:
            while isinstance(loop.engine.director.scene, Demo) or not frames:
                clock.now_us += FRAME_US
                loop.run_frame()
                if isinstance(loop.engine.director.scene, Demo):
                    frames.append(
                        Image.frombytes("RGB", SIZE, pygame.image.tobytes(loop.screen.photograph(), "RGB"))
                    )
    return frames


def save_gif(frames: list[Image.Image], path: Path) -> None:
    samples = frames[:: len(frames) // 12]
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for number, sample in enumerate(samples):
        sheet.paste(sample, (0, SIZE[1] * number))
    # One palette and no dithering, so that what did not move is the same in the next frame and costs nothing.
    palette = sheet.quantize(127, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=FRAME_US // 1000, loop=0, optimize=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    save_gif(film("upright"), folder / "play.gif")
    across = film("cocktail")
    across[len(across) // 2].save(folder / "cocktail.png", optimize=True)
