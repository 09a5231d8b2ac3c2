"""The lessons of each game. The tutorial has a learner press them, and attract mode presses them itself."""

from collections.abc import Mapping
from typing import NamedTuple

from cabinet.rules.cards import Card, Place, Zone, card_named
from cabinet.scenes.table.callouts import Line, Tone

ME, THEM = "me", "them"


class Lesson(NamedTuple):
    title: str
    keys: str  # 1 to 5 are columns, G the green pile and R the red
    moral: Line
    piles: Mapping[
        tuple[Zone, str | int | None], str
    ]  # slots apart by spaces, cards by `+`, top last; `-` empty
    rival: str = (
        ""  # the other seat reaches with the first key at once, and is a moment too late with the second
    )

    def deal(self, learner: int) -> dict[Place, list[Card]]:
        seats: dict[str | int | None, int | None] = {ME: learner, THEM: 1 - learner, 0: 0, 1: 1, None: None}
        return {
            Place(zone, seats[whose], slot): [card_named(name) for name in pile.split("+") if name != "-"]
            for (zone, whose), piles in self.piles.items()
            for slot, pile in enumerate(piles.split())
        }


def _good(title: str, detail: str) -> Line:
    return Line(title, detail, Tone.GOOD)


def _speed(
    center: str, hand: str, draw: str, theirs: str, side: str = "5S+QC TH+5D"
) -> dict[tuple[Zone, str | int | None], str]:
    return {
        (Zone.CENTER, None): center,
        (Zone.SIDE, None): side,
        (Zone.HAND, ME): hand,
        (Zone.DRAW, ME): draw,
        (Zone.HAND, THEM): theirs,
        (Zone.DRAW, THEM): "JC+JD+JH",
    }


def _spit(center: str, mine: str, theirs: str) -> dict[tuple[Zone, str | int | None], str]:
    return {
        (Zone.CENTER, None): center,
        (Zone.STOCK, ME): mine,
        (Zone.SPIT, ME): "QS+QH+QD",
        (Zone.STOCK, THEM): theirs,
        (Zone.SPIT, THEM): "JC+JD+JH",
    }


def _california(near: str, far: str, mine: str) -> dict[tuple[Zone, str | int | None], str]:
    return {(Zone.ROW, 0): near, (Zone.ROW, 1): far, (Zone.DRAW, ME): mine, (Zone.DRAW, THEM): "TC+TD+TH+TS"}


LESSONS: dict[str, tuple[Lesson, ...]] = {
    "speed": (
        Lesson(
            "7 GOES ON 6",
            "2G",
            _good("THAT'S IT!", "One rank up or one down"),
            _speed("6H KS", "3D 7C 9S 2H TD", "4C+4D+8D", "2C 4H 9D TS 3S"),
        ),
        Lesson(
            "ACE GOES ON KING",
            "4R",
            _good("IT WRAPS", "King, ace, two"),
            _speed("7C KS", "3D 4S 9S AH TD", "4C+4D+2D", "5C 4H 9D TS 3S"),
        ),
        Lesson(
            "CHAIN 8, 9, 10",
            "1G2G3G",
            _good("A CHAIN!", "Hold a pile button to fly"),
            _speed("7C AH", "8D 9S TD 4S 5H", "4C+2D+3C+3D", "5C 4H QD QS 3S"),
        ),
        Lesson(
            "PLAY WHAT YOU CAN",
            "5R1G",
            _good("NEVER STUCK", "The table flips for you"),
            _speed("TD AH", "7D 4S 5H QH 2D", "4C+8H+KC", "5C 4H QD QS KD", "5S+6C TH+9C"),
        ),
        Lesson(
            "BOTH WANT THE 6",
            "3G",
            _good("FIRST FINGER WINS", "Be first out of cards!"),
            _speed("6H KS", "3D 9S 7C 2H TD", "4C+4D+8D", "2C 4H 7D TS 3S"),
            rival="3G",
        ),
    ),
    "california": (
        Lesson(
            "COVER BOTH 8s",
            "2G4R",
            _good("THAT'S IT!", "Column first, then row"),
            _california("KD 8S 3C 5H", "2S JD 6C 8H", "QC+QD+KC+9D"),
        ),
        Lesson(
            "NEW PAIRS APPEAR",
            "1G3R4G",
            _good("KEEP COVERING", "Empty your pile to win"),
            _california("4D 9S 3C 7H", "2S JD 4C KH", "QC+QD+AS+6D+7C"),
        ),
    ),
    "spit": (
        Lesson(
            "7 GOES ON 6",
            "3G",
            _good("THAT'S IT!", "The next card turns up"),
            _spit(
                "6H KS", "3D 4C+9S 4D+8D+7C 5S+5D+2S+2H 9C+9H+AC+AD+TD", "2C 3H+4H 8C+8S+9D 6C+6D+TS 7S+3S"
            ),
        ),
        Lesson(
            "FILL THE GAP",
            "41",
            _good("A NEW CARD", "Move a card to uncover one"),
            _spit("7C KS", "- 4C+9S 4D+3D 5S+5D+8D+2H 9C+9H+AC+AD+TD", "2C 3H+4H 8C+8S+9D 6C+6D+TS 7S+3S"),
        ),
        Lesson(
            "CLEAR, THEN SLAP",
            "2GR",
            _good("THE SMALLER PILE", "Fewer cards next time"),
            _spit("2S+3C+4S+5H+4D+5S+6H AC+KS", "- 7C", "2C 3H+4H 8C+8S+9D - 7S+3S"),
        ),
    ),
}
