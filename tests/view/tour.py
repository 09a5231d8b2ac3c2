"""Walks a cabinet through its main screens. `python -m tests.view.tour` redraws the reference pictures."""

from pathlib import Path

import pygame

from cabinet.clock import MS
from cabinet.rules.presets import PRESETS
from tests.arcade import Arcade

REFERENCES = Path(__file__).parent.parent / "fixtures" / "screens"
REFERENCE_SIZE = (800, 480)
LAYOUTS = ("cocktail", "upright")


def tour(cabinet):
    """Yields each screen's name while it is showing."""
    cabinet.wait(2)
    yield "title"
    cabinet.tap("p1.hand1")
    cabinet.wait(0.5)
    yield "setup"
    cabinet.tap("p1.left", "p1.hand2")
    yield "tutorial"
    cabinet.until("Title")
    cabinet.tap("p1.hand1", *["p1.hand1"] * len(PRESETS), "p1.left")
    yield "house-rules"
    cabinet.tap("p1.right", "p1.hand1", "p1.hand4", "p1.right")
    yield "briefing"
    cabinet.until("Round")
    cabinet.wait(1.5)
    yield "countdown"
    cabinet.until(lambda: cabinet.plays(0))
    cabinet.wait(0.7)
    cabinet.tap(cabinet.plays(0)[0][0])
    yield "table"
    while not cabinet.scene.presenter.result:
        cabinet.tap(*(cabinet.plays(0) or [["start"]])[0], gap=0.1)
    cabinet.wait(2.5)
    yield "speed"
    cabinet.until("Scoreboard")
    yield "scoreboard"
    cabinet.play_match(0)
    cabinet.wait(1.2)
    yield "initials"
    cabinet.until("Results")
    cabinet.wait(3)
    yield "results"
    cabinet.until("Records", seconds=200)
    yield "records"
    for name, presses in (("california", 4), ("spit", 5)):
        cabinet.until(lambda: cabinet.scene.attracting)
        cabinet.tap("p2.hand1", *["p2.hand1"] * presses, "p2.right")
        cabinet.until_play()
        cabinet.wait(0.7)
        yield name


def settled(cabinet):
    """The display list, once the cards that were in the air have landed."""
    cabinet.paint()
    return cabinet.loop.paint(cabinet.director.now_us + 300 * MS)


def thumbnail(cabinet):
    """Half size, which keeps the files small and hides the differences between font engines."""
    cabinet.screen.submit(settled(cabinet))
    return pygame.transform.smoothscale(cabinet.screen.photograph(), [side // 2 for side in REFERENCE_SIZE])


if __name__ == "__main__":
    from PIL import Image

    for layout in LAYOUTS:
        with Arcade({"screen.layout": layout}, size=REFERENCE_SIZE) as arcade:
            for screen in tour(arcade):
                small = thumbnail(arcade)
                picture = Image.frombytes("RGB", small.get_size(), pygame.image.tobytes(small, "RGB"))
                picture.quantize(128, Image.Quantize.FASTOCTREE).save(
                    REFERENCES / f"{layout}-{screen}.png", optimize=True
                )
