"""Draws players.png and bracket.png. Run it from the top of the project."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from cabinet.storage.records.match_results import SeatResult
from cabinet.storage.records.players import EMBLEMS
from tests.virtual_cabinet import CabinetUnderTest

HERE = Path(__file__).parent

with CabinetUnderTest({"screen.layout": "upright"}, fps=30) as cabinet:
    for name, emblem in zip(["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus"], EMBLEMS, strict=False):
        cabinet.records.add_player(name, emblem)
    for match in range(8):
        cabinet.records.add_match_result(
            [SeatResult(1), SeatResult(2)], match % 3 % 2, rated=True, sets_bests=False
        )
    cabinet.tap_each("p1.hand1", "p2.hand1")
    for player, label in (("p1", "Name"), ("p1", "Ann"), ("p2", "Name"), ("p2", "Bob")):
        cabinet.choose(player, label)
    cabinet.screenshot(HERE / "players.png")

    for label in ("More", "Party", "Knock-out"):
        cabinet.choose("p1", label)
    cabinet.tap_each(*["p1.hand1"] * 10)
    for label in ("Start", "Not here"):
        cabinet.choose("p1", label)
    cabinet.tap_each("p1.hand2", "p1.right", gap_ms=700)
    cabinet.screenshot(HERE / "bracket.png")
