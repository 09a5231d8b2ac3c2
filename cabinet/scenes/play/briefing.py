"""The rules in force, shown before the first deal in a picture and a line each."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cabinet.clock import MS, SECOND
from cabinet.panel import Button
from cabinet.scenes.machine import Machine
from cabinet.scenes.play.lineup import Lineup, length_name
from cabinet.scenes.scene import Scene
from cabinet.settings.game import MatchSettings, RuleSettings


class Rule(NamedTuple):
    picture: (
        str  # cards by name; `#` a card's back, `>` goes on, `x` does not, `G` and `R` buttons, `*` a star
    )
    line: str


def _fitting(rules: RuleSettings) -> Iterator[Rule]:
    yield Rule("7C > 6H", "One rank up or down")
    yield Rule("AD > KS", "Ace meets king") if rules.wraparound else Rule("AD x KS", "Ace is low")
    if rules.matching_ranks:
        yield Rule("8S > 8H", "Equal ranks fit too")


def _speed(rules: RuleSettings) -> Iterator[Rule]:
    yield from _fitting(rules)
    if rules.jokers:
        yield Rule("jk > 4C", "Jokers are wild, but never last")
    if rules.hand_size > 5:
        yield Rule("3D TS", f"{rules.hand_size} cards: two share a button")
    if not rules.auto_draw:
        yield Rule("# > 5H", "Press an empty slot to draw")
    if rules.recycle == "turn_over":
        yield Rule("QD > #", "Used cards return unshuffled")
    yield (
        Rule("G R", "Last card? Press both")
        if rules.call_speed
        else Rule("# # #", "No turns. First out wins")
    )


def _california(_rules: RuleSettings) -> Iterator[Rule]:
    yield Rule("8S 8H", "Spot two of a rank")
    yield Rule("# > 8H", "Cover it: column, then row")
    yield Rule("# # #", "Empty your pile to win")


def _spit(rules: RuleSettings) -> Iterator[Rule]:
    yield from _fitting(rules)
    yield Rule("G # R", "Cleared? Slap the small pile")
    yield Rule(
        "# # #",
        f"Fewest cards after {rules.spit_rounds} layouts" if rules.spit_rounds else "No cards left wins",
    )


_RULES: dict[str, Callable[[RuleSettings], Iterator[Rule]]] = {
    "speed": _speed,
    "california": _california,
    "spit": _spit,
}


def rules_in_force(rules: RuleSettings, length: MatchSettings) -> list[Rule]:
    found = list(_RULES[rules.game](rules)) if rules.game in _RULES else []
    if rules.gentle:
        found.append(Rule("2C x 9H", "A slip costs only a moment"))
    if length.format == "points":
        return [*found, Rule("*", f"Cards left add up. {length.target} loses")]
    return [*found, Rule("*" if length.format == "single" else "* *", length_name(length))]


class Briefing(Scene):
    """It goes on when everyone has pressed a button, or after a few seconds."""

    def __init__(self, machine: Machine, lineup: Lineup) -> None:
        self.lineup = lineup
        self.rules = rules_in_force(lineup.preset.rules, lineup.length)
        self.ready: set[int] = set()
        super().__init__(machine, SECOND * len(self.rules), guard_us=400 * MS)

    def press(self, button: Button, t_us: int) -> None:
        self.ready |= self.lineup.humans if button.seat is None else {button.seat}
        if self.ready >= self.lineup.humans:
            self.ended_us = t_us
