"""Walks a cabinet through its main screens. `python -m tests.view.tour` redraws the reference pictures."""

from pathlib import Path

import pygame

from cabinet.rules.presets import PRESETS
from cabinet.scenes.attract.pages import Records, Title
from cabinet.storage.records.match_results import SeatResult
from cabinet.storage.records.players import EMBLEMS
from tests.scenes.races import play_down_to, play_to_the_last_card, stage_a_race
from tests.virtual_cabinet import CabinetUnderTest

REFERENCES = Path(__file__).parent.parent / "fixtures" / "screens"
REFERENCE_SIZE, REFERENCE_FPS = (800, 480), 30
LAYOUTS = ("cocktail", "upright")
NAMES = ("Ann", "Bob", "Maximilian", "Dee", "Eve", "Fay", "Gus")


def tour(cabinet):
    """Yields each screen's name while it is showing."""
    cabinet.advance(ms=2000)
    yield "title"
    cabinet.tap_each("p1.hand1")
    cabinet.advance(ms=500)
    yield "setup"
    cabinet.tap_each("p1.left", "p1.hand2")
    yield "tutorial"
    cabinet.wait_for(Title)
    cabinet.tap_each("p1.hand1", *["p1.hand1"] * len(PRESETS), "p1.left")
    yield "house-rules"
    cabinet.tap_each("p1.right", "p1.hand1", "p1.hand4", "p1.hand3")
    yield "options"
    cabinet.tap_each("p1.right", "p1.right")
    yield "briefing"
    cabinet.wait_for("round")
    cabinet.advance(ms=1500)
    yield "countdown"
    cabinet.wait_for(lambda: cabinet.plays("p1"))
    cabinet.advance(ms=700)
    cabinet.tap_each(cabinet.plays("p1")[0][0])
    yield "table"
    cabinet.tap_each("p2.hand1")
    yield "challenge"
    cabinet.tap_each("p2.right", "start", gap_ms=600)
    yield "paused"
    cabinet.tap_each("start")
    cabinet.wait_for("round")
    while not cabinet.scene.presenter.result:
        cabinet.play_or_pick("p1", gap_ms=100)
    cabinet.advance(ms=2500)
    yield "speed"
    cabinet.wait_for("scoreboard")
    yield "scoreboard"
    cabinet.play_match("p1")
    cabinet.advance(ms=1200)
    yield "initials"
    cabinet.wait_for("results")
    cabinet.advance(ms=3000)
    yield "results"
    cabinet.wait_for_go()
    cabinet.tap_each("start", "p2.left", "p2.left", gap_ms=1100)
    yield "cpu-offer"
    cabinet.wait_for(Records, seconds=400)
    yield "records"
    for name, presses in (("california", 5), ("spit", 6)):
        cabinet.wait_for("attract")
        cabinet.tap_each("p2.hand1", *["p2.hand1"] * presses, "p2.right")
        cabinet.wait_for_go()
        cabinet.advance(ms=700)
        yield name
    yield from _players_and_a_party(cabinet)
    yield from _a_close_match(cabinet)


def _a_close_match(cabinet):
    cabinet.wait_for("attract")
    cabinet.start_match("p1", "p2")
    stage_a_race(cabinet, 12)
    play_to_the_last_card(cabinet)
    cabinet.wait_for("photo_finish")
    cabinet.advance(ms=2200)
    yield "photo-finish"
    cabinet.wait_for("round")
    cabinet.wait_for_go()
    play_down_to(cabinet, 3)
    cabinet.advance(ms=1600)
    yield "match-point"


def _players_and_a_party(cabinet):
    for number, name in enumerate(NAMES):
        cabinet.records.add_player(name, EMBLEMS[number])
    for match in range(12):
        seats = [SeatResult(1, 1_400_000 - match**2 % 7 * 40_000 - match * 30_000, 3), SeatResult(2, 900_000)]
        cabinet.records.add_match_result(seats, match % 3 % 2, rated=True, sets_bests=True)
    cabinet.wait_for("attract")
    cabinet.tap_each("p1.hand1", "p2.hand1")
    steps = {  # by key and not by label, so that it works in any language
        "sign-in": "hand3",
        "name": "hand5 hand1 hand3 hand4",
        "player": "left left left hand2 hand3",
        "entrants": "right hand4 hand5 hand2 hand2 hand2 hand2 hand2 hand2 hand1 hand1",
        "bracket": "right",
        "queue": "left hand2 hand4 hand5 hand1 hand2 hand2 hand2 right",
        "champion": "left hand2 hand4 hand5 hand2 hand2 hand2 right hand3 hand2 right hand3 hand2 right",
    }
    for name, keys in steps.items():
        cabinet.tap_each(*(f"p1.{key}" for key in keys.split()), gap_ms=600)
        cabinet.advance(ms=1600)
        yield name


def settled(cabinet):
    """The display list, once the cards that were in the air have landed."""
    cabinet.paint()
    return cabinet.paint(later_ms=300)


def thumbnail(cabinet):
    """Half size, which keeps the files small and hides the differences between font engines."""
    cabinet.display.submit(settled(cabinet))
    return pygame.transform.smoothscale(cabinet.display.screenshot(), [side // 2 for side in REFERENCE_SIZE])


if __name__ == "__main__":
    from PIL import Image

    for layout in LAYOUTS:
        with CabinetUnderTest({"screen.layout": layout}, size=REFERENCE_SIZE, fps=REFERENCE_FPS) as cabinet:
            for screen in tour(cabinet):
                small = thumbnail(cabinet)
                picture = Image.frombytes("RGB", small.get_size(), pygame.image.tobytes(small, "RGB"))
                picture.quantize(128, Image.Quantize.FASTOCTREE).save(
                    REFERENCES / f"{layout}-{screen}.png", optimize=True
                )
