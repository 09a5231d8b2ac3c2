"""The sounds that a scene asks for by name. A round's sounds follow from its events instead."""

from enum import Enum, auto


class Cue(Enum):
    TICK = auto()
    CONFIRM = auto()
    DENY = auto()
    JOIN = auto()
    COIN = auto()
    FANFARE = auto()
    TONE_LEFT = auto()  # the service menu's test tones, each from one speaker only
    TONE_RIGHT = auto()
