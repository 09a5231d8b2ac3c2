"""Everything that a table says. The screen draws all of it ahead of play, so it is all listed here."""

from enum import Enum, auto
from typing import NamedTuple

from cabinet.clock import MS
from cabinet.round.events import Ending


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    BAD = auto()
    BIG = auto()


class Line(NamedTuple):
    title: str
    detail: str = ""
    tone: Tone = Tone.PLAIN


class Banner(NamedTuple):
    title: str
    detail: str
    seat: int | None  # the winner
    from_us: int


class Say(Enum):
    """`name` is a player, and `n` a number."""

    ROUND = Line("ROUND {n}", "Get ready")
    LAYOUT = Line("LAYOUT {n}", "Get ready")
    WRONG_CARD = Line("WRONG CARD", "Wait for the bar", Tone.BAD)
    TOO_LATE = Line("TOO LATE", "The pile just changed")
    JOKER_LAST = Line("JOKER FIRST", "It can't be your last card", Tone.BAD)
    WON_RACE = Line("PHOTO FINISH", "You won by {n} ms", Tone.BIG)
    LOST_RACE = Line("PHOTO FINISH", "Beaten by {n} ms")
    BLOCKED = Line("BLOCK!", "You took their play", Tone.GOOD)
    LAST_CARD = Line("LAST CARD!", "", Tone.BIG)
    STUCK = Line("ALL STUCK", "New cards are coming")
    FORCED = Line("NOBODY IS PLAYING", "New cards are coming")
    FORFEIT = Line("PLAY A CARD", "or you lose the round", Tone.BAD)
    CALL = Line("CALL SPEED!", "Press both pile buttons", Tone.BIG)
    WAIT_CALL = Line("LAST CARD DOWN", "Will they call it?")
    MISSED_CALL = Line("MISSED THE CALL", "{name} takes the pile", Tone.BAD)
    SLAP_CUE = Line("GET READY", "Spot the smaller pile", Tone.BIG)
    SLAP = Line("SLAP!", "Press the smaller pile", Tone.BIG)
    SLAPPED = Line("SLAPPED", "{name} takes {n} cards", Tone.GOOD)
    DEAD_HAND = Line("BUTTON {n} IS OUT", "Use the one next to it", Tone.BAD)
    DEAD_PILE = Line("PILE BUTTON OUT", "The other plays both piles", Tone.BAD)
    STILL_THERE = Line("STILL THERE?", "Press any button", Tone.BAD)
    SAW_CHAIN = Line("CHAIN OF {n}", "{name} is on a run", Tone.BIG)
    SAW_BLOCK = Line("BLOCK!", "{name} took their play", Tone.GOOD)
    SAW_RACE = Line("PHOTO FINISH", "{name} by {n} ms", Tone.BIG)
    SAW_SLIP = Line("WRONG CARD", "{name} is locked out", Tone.BAD)

    def line(self, name: str = "", n: object = "") -> Line:
        title, detail, tone = self.value
        return Line(title.format(n=n), detail.format(name=name, n=n), tone)


TO_A_CROWD = {Say.SAW_CHAIN, Say.SAW_BLOCK, Say.SAW_RACE, Say.SAW_SLIP}
TO_ALL = {
    *(Say.ROUND, Say.LAYOUT, Say.STUCK, Say.FORCED, Say.CALL, Say.MISSED_CALL),
    *(Say.SLAP_CUE, Say.SLAP, Say.SLAPPED),
}  # and the rest are said to one seat


def margin_text(margin_us: int) -> str:
    """Milliseconds, with tenths only when it was very close."""
    return f"{margin_us / MS:.1f}" if margin_us < 9950 else str(round(margin_us / MS))


def ending_banner(reason: Ending, winner: int | None, name: str, from_us: int) -> Banner:
    if winner is None:
        return Banner("DRAW", "Equal cards left", None, from_us)
    title, detail = {
        Ending.OUT: ("SPEED!", f"{name} is out of cards"),
        Ending.DEADLOCK: ("DEADLOCK", f"{name} wins with fewer cards"),
        Ending.FORFEIT: ("FORFEIT", f"{name} wins the round"),
        Ending.CAP: ("LAST LAYOUT", f"{name} wins with fewer cards"),
    }[reason]
    return Banner(title, detail, winner, from_us)
