"""Players mix their own rules for a match. Nothing is saved: the owner's house rules are in the settings."""

from dataclasses import replace
from typing import Any, NamedTuple

from cabinet.clock import SECOND
from cabinet.panel import Button, Key
from cabinet.rules.games import GAMES
from cabinet.scenes.choice import ChoiceScene, following
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.scene import Labels
from cabinet.settings.game import VARIANTS_OF, RuleSettings

_PATIENCE_US = 30 * SECOND


class Option(NamedTuple):
    field: str
    title: str
    values: dict[Any, str]


_SWITCH = {False: "Off", True: "On"}
_OPTIONS = (
    Option("wraparound", "Ace meets king", _SWITCH),
    Option("matching_ranks", "Equal ranks fit", _SWITCH),
    Option("jokers", "Jokers", _SWITCH),
    Option("call_speed", "Call Speed", _SWITCH),
    Option("hand_size", "Hand", {5: "5 cards", 6: "6 cards", 7: "7 cards"}),
    Option("auto_draw", "Drawing", {True: "Automatic", False: "By hand"}),
    Option("recycle", "Used cards", {"shuffle": "Shuffled", "turn_over": "Turned over"}),
)
_GENTLE = Option("gentle", "Lockout", {False: "Normal", True: "Gentle"})


class HouseRules(ChoiceScene):
    def __init__(self, machine: Machine, rules: RuleSettings, seats: int) -> None:
        super().__init__(machine, _PATIENCE_US)
        self.rules = rules
        self.cursor = 0
        games = {name: name.title() for name, game in GAMES.items() if game.max_seats >= seats}
        self._game = Option("game", "Game", games)

    @property
    def options(self) -> list[Option]:
        """Only those that mean something in this game."""
        return [self._game, *(o for o in _OPTIONS if o.field in VARIANTS_OF[self.rules.game]), _GENTLE]

    def shown(self, option: Option) -> str:
        return option.values[getattr(self.rules, option.field)]

    def jobs(self, seat: int) -> Labels:
        return {Key.RIGHT: "Done", Key.LEFT: "Change", Key.HAND2: "Next", Key.HAND1: "Back"}

    def press(self, button: Button, t_us: int) -> None:
        self.deadline_us = t_us + _PATIENCE_US
        self.machine.sounds.append(Cue.TICK)
        match job := self.job_of(button):
            case Key.HAND1 | Key.HAND2:
                self.cursor = (self.cursor + (1 if job is Key.HAND2 else -1)) % len(self.options)
            case Key.LEFT:
                field, _, values = self.options[self.cursor]
                value = following(list(values), getattr(self.rules, field))
                self.rules = replace(self.rules, **{field: value})
                unused = (o.field for o in _OPTIONS if o.field not in VARIANTS_OF[self.rules.game])
                self.rules = replace(self.rules, **{name: getattr(RuleSettings(), name) for name in unused})
            case Key.RIGHT | Key.START:
                self.ended_us = t_us
