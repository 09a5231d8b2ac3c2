"""The effects and the music that a scene asks for by name. A round's effects follow from its events."""

from enum import Enum, auto
from typing import NamedTuple

MOST_TENSION = 2


class Cue(Enum):
    TICK = auto()
    CONFIRM = auto()
    DENY = auto()
    JOIN = auto()
    COIN = auto()
    TONE_LEFT = auto()  # the service menu's test tones, each from one speaker only
    TONE_RIGHT = auto()

    # Fanfares. The music waits for one, and the next deal or the next fanfare cuts it short.
    ROUND_LOST = auto()  # to a CPU
    DRAW = auto()  # or any other end that nobody celebrates, such as a forfeit
    MATCH_LOST = auto()
    ROUND_WON = auto()  # each of these four is longer and louder than the one before
    MATCH_WON = auto()
    RECORD = auto()
    CHAMPIONSHIP = auto()


class Tune(Enum):
    ATTRACT = auto()
    MENU = auto()
    VICTORY = auto()
    PLAY_FUNK = auto()
    PLAY_SWING = auto()
    PLAY_LATIN = auto()


PLAY_TUNES = (Tune.PLAY_FUNK, Tune.PLAY_SWING, Tune.PLAY_LATIN)  # rounds take them in turn


class Music(NamedTuple):
    """A tune that loops for as long as it is asked for."""

    tune: Tune
    tension: int = 0  # up to MOST_TENSION for each of the PLAY_TUNES; the others have only 0
