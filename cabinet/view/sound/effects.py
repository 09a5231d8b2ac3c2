"""Which effect, shout or fanfare each cue and event has."""

from typing import NamedTuple

from cabinet.clock import MS
from cabinet.round import events
from cabinet.round.events import Ending, Refusal, RoundEvent
from cabinet.scenes.cues import Cue
from cabinet.scenes.voice import Line, Shout

LONE_CARDS = 3  # recordings of a card that is in no chain, so that they do not all sound alike
LONGEST_CHAIN = 8  # later cards of a chain sound like this one

# A channel plays one clip at a time, which bounds how loud the mix can get.
_CARDS, _PICKS = 0, 4  # each is the first of four, one for each seat
TABLE, _RACE, _MENU, _COIN, VOICE = range(8, 13)

_BOTH_SIDES = (1.0, 1.0)
_PANS = ((1.0, 0.45), (0.45, 1.0))
_ONE_SIDE_ONLY = {Cue.TONE_LEFT: (1.0, 0.0), Cue.TONE_RIGHT: (0.0, 1.0)}
_OF_THE_TABLE = {
    events.Dealt: "deal",
    events.Transferred: "deal",
    events.Counted: "count",
    events.Started: "go",
    events.Stuck: "stuck",
    events.Flipped: "flip",
}

# Each cue that has a fanfare, with what the announcer says after it.
FANFARES = {
    Cue.ROUND_LOST: None,
    Cue.DRAW: None,
    Cue.MATCH_LOST: Line.GOOD_GAME,
    Cue.ROUND_WON: None,
    Cue.MATCH_WON: Line.WINNER,
    Cue.RECORD: Line.NEW_RECORD,
    Cue.CHAMPIONSHIP: Line.CHAMPION,
}


class Effect(NamedTuple):
    name: str
    channel: int
    sides: tuple[float, float] = _BOTH_SIDES  # how much goes to the left speaker, and to the right


def effect_for(event: Cue | RoundEvent) -> Effect | None:
    match event:
        case Cue() if event not in FANFARES:
            channel = _COIN if event is Cue.COIN else _MENU
            return Effect(event.name.lower(), channel, _ONE_SIDE_ONLY.get(event, _BOTH_SIDES))
        case events.Played(seat=seat, chain=1, t_us=t_us):
            return _from_seat(f"card_{t_us // MS % LONE_CARDS}", seat)
        case events.Played(seat=seat, chain=chain):
            return _from_seat(f"chain_{min(chain, LONGEST_CHAIN)}", seat)
        case events.Picked(seat=seat) | events.Moved(seat=seat):
            return Effect("pick", _PICKS + seat, _PANS[seat % 2])
        case events.Refused(seat=seat, reason=reason):
            return _from_seat("late" if reason is Refusal.TOO_LATE else "deny", seat)
        case events.Raced(winner=seat):
            return Effect("race", _RACE, _PANS[seat % 2])
        case events.Slapped(seat=seat):
            return _from_seat("slap", seat)
        case events.Called(seat=seat, in_time=in_time):
            return _from_seat("slap" if in_time else "deny", seat)
        case RoundEvent() if type(event) in _OF_THE_TABLE:
            return Effect(_OF_THE_TABLE[type(event)], TABLE)
    return None


def shout_for(event: Cue | RoundEvent) -> Shout | None:
    match event:
        case events.Counted(number=number):
            return (Shout.ONE, Shout.TWO, Shout.THREE)[number - 1]
        case events.Started():
            return Shout.GO
        case events.Raced():
            return Shout.PHOTO_FINISH
        case events.Ended(reason=Ending.OUT):
            return Shout.SPEED
    return None


def _from_seat(name: str, seat: int) -> Effect:
    return Effect(name, _CARDS + seat, _PANS[seat % 2])
