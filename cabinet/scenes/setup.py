"""Walk up and play: any button joins, the hand buttons choose, and the right pile button starts."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar

from cabinet.clock import MS, SECOND
from cabinet.panel import Button, Key
from cabinet.players.levels import LEVELS
from cabinet.rules.presets import PRESETS, max_seats
from cabinet.scenes.lineup import ADAPTIVE, HOUSE_RULES, LADDER, Lineup, house_preset
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.scene import Legend, Scene
from cabinet.settings.game import MatchSettings

T = TypeVar("T")

PATIENCE_US = 15 * SECOND
_PALM_US = 250 * MS  # a whole hand that comes down to join has not chosen anything yet
_LENGTHS = (
    MatchSettings("best_of", 3),
    MatchSettings("best_of", 5),
    MatchSettings("first_to", 3),
    MatchSettings("first_to", 5),
    MatchSettings("points", 50),
    MatchSettings("single"),
)


class Choice(Enum):
    PLAY = auto()
    LEARN = auto()
    EDIT_RULES = auto()
    LEAVE = auto()


def following(options: Sequence[T], current: T, step: int = 1) -> T:
    return options[(options.index(current) + step) % len(options)] if current in options else options[0]


class Setup(Scene):
    """Left alone, it starts the match by itself, so that one press is enough. It never spends a credit so."""

    beckoning = Key.RIGHT

    def __init__(self, machine: Machine, lineup: Lineup, heading: str = "", paid_for: int = 0) -> None:
        """`paid_for` counts the seats that have a credit in already."""
        super().__init__(machine, PATIENCE_US)
        self.lineup, self.heading = lineup, heading
        self._paid_for = paid_for
        self.choice = Choice.LEAVE
        self.chooser = min(lineup.humans, default=0)
        self.changed: tuple[Key, int] | None = None  # the last choice, and when
        self._joined_us = dict.fromkeys(lineup.humans, self.started_us)
        self._house = lineup.preset if lineup.preset.name == HOUSE_RULES else house_preset(machine.settings)

    @property
    def credits_short(self) -> int:
        free = self.machine.settings.coins.free_play
        return 0 if free else max(self._price - self.machine.ledger.credits, 0)

    @property
    def _price(self) -> int:
        return max(len(self.lineup.humans) - self._paid_for, 0)

    def legend(self, seat: int) -> Legend:
        if seat not in self.lineup.humans:
            return {}
        legend = {
            Key.HAND1: "Game",
            Key.HAND2: "Rival" if self.lineup.has_cpu else "Solo",
            Key.HAND3: "Length",
            Key.HAND4: "Hints",
            Key.HAND5: "Seats",
            Key.LEFT: "Rules" if self.lineup.preset.name == HOUSE_RULES else "Learn",
            Key.RIGHT: "Play",
        }
        if max_seats(self.lineup.preset.rules) == 2:
            del legend[Key.HAND5]
        if Button(seat, Key.RIGHT) in self.machine.dead:
            legend[Key.LEFT] = legend.pop(Key.RIGHT)
        return legend

    def press(self, button: Button, t_us: int) -> None:
        seat, key = button
        self.deadline_us = t_us + PATIENCE_US
        if seat is None:
            self._play(t_us)
        elif seat not in self.lineup.humans:
            self.lineup, self._joined_us[seat] = self.lineup.joined_by(seat), t_us
            self.machine.sounds.append(Cue.JOIN)
        elif t_us - self._joined_us[seat] >= _PALM_US and (label := self.legend(seat).get(key)):
            self.chooser = seat
            if label == "Play":
                self._play(t_us)
            elif key is Key.LEFT:
                self._choose(Choice.LEARN if label == "Learn" else Choice.EDIT_RULES, t_us)
            else:
                self.lineup, self.changed = self._changed(seat, key), (key, t_us)
                self.machine.sounds.append(Cue.TICK)

    def time_out(self, t_us: int) -> None:
        self._choose(Choice.PLAY if self.machine.settings.coins.free_play else Choice.LEAVE, t_us)

    def _play(self, t_us: int) -> None:
        if self.machine.pay(self._price):
            self._choose(Choice.PLAY, t_us)
        else:
            self.machine.sounds.append(Cue.DENY)

    def _choose(self, choice: Choice, t_us: int) -> None:
        self.choice, self.ended_us = choice, t_us
        if choice is not Choice.LEAVE:
            self.machine.sounds.append(Cue.CONFIRM)

    def _changed(self, seat: int, key: Key) -> Lineup:
        lineup = replace(self.lineup, rung=0)
        fewest = max(2, max(lineup.humans) + 1)
        match key:
            case Key.HAND1:
                presets = [preset for preset in (*PRESETS, self._house) if max_seats(preset.rules) >= fewest]
                preset = following(presets, lineup.preset)
                hints = lineup.hints
                if preset.hints != lineup.preset.hints:
                    hints = lineup.humans if preset.hints else Lineup.offered(self.machine.settings).hints
                length = lineup.length if preset.match == lineup.preset.match else preset.match
                seats = min(lineup.seats, max_seats(preset.rules))
                return replace(lineup, preset=preset, length=length, hints=hints, seats=seats)
            case Key.HAND2 if lineup.solo:
                return replace(lineup, opponent=following((*LEVELS, ADAPTIVE, LADDER), lineup.opponent))
            case Key.HAND2 if lineup.has_cpu:
                return replace(lineup, opponent=following(LEVELS, lineup.level))
            case Key.HAND2:
                return replace(lineup, humans=frozenset({seat}))
            case Key.HAND3:
                lengths = list(dict.fromkeys((*_LENGTHS, self.machine.settings.match)))
                return replace(lineup, length=following(lengths, lineup.length))
            case Key.HAND4:
                return replace(lineup, hints=lineup.hints ^ {seat})
        return replace(
            lineup, seats=following(range(fewest, max_seats(lineup.preset.rules) + 1), lineup.seats)
        )
