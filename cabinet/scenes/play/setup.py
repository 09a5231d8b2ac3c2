"""Walk up and play: any button joins, the hand buttons choose, and the right pile button starts."""

import math
from dataclasses import replace
from enum import Enum, auto

from cabinet.clock import MS, SECOND
from cabinet.cpu.levels import LEVELS
from cabinet.i18n import _, ngettext, pgettext
from cabinet.panel import Button, Key
from cabinet.rules.presets import PRESETS, PresetId, max_seats
from cabinet.scenes.choice import ChoiceScene, cycle
from cabinet.scenes.cues import Cue
from cabinet.scenes.machine import Machine
from cabinet.scenes.play.lineup import ADAPTIVE, LADDER, Lineup, house_preset
from cabinet.scenes.scene import Labels
from cabinet.scenes.tutorial.narrator import way_in
from cabinet.settings.game import MatchSettings

_TIMEOUT_US = 15 * SECOND
_COUNTDOWN_SECONDS = 6
_OFFER_TUTORIAL_US = 5 * SECOND  # aloud, to someone who has pressed nothing more by then
_JOIN_GUARD_US = 250 * MS  # someone who joins by slapping several buttons has not chosen anything yet
_LENGTHS = (
    MatchSettings("best_of", 3),
    MatchSettings("best_of", 5),
    MatchSettings("first_to", 3),
    MatchSettings("first_to", 5),
    MatchSettings("points", 50),
    MatchSettings("single"),
)


class SetupAction(Enum):
    PLAY = auto()
    LEARN = auto()
    EDIT_RULES = auto()
    LEAVE = auto()


class Setup(ChoiceScene):
    """On free play it starts the match by itself when left alone. Waiting never spends a credit."""

    screen_name = "setup"
    highlighted_key = Key.RIGHT

    def __init__(
        self,
        machine: Machine,
        lineup: Lineup,
        back_from: SetupAction | None = None,
        *,
        challenged: bool = False,
    ) -> None:
        """If `challenged`, a challenger has just joined, and a press may be meant for the page before."""
        super().__init__(machine, _TIMEOUT_US, guard_us=500 * MS if challenged else 0)
        self._challenged = challenged
        self.lineup = lineup
        self.choice = SetupAction.LEAVE
        self.chooser = min(lineup.humans, default=0)  # the seat that chose last
        self.changed: tuple[Key, int] | None = None  # the option that was changed last, and when
        self._back_from = back_from
        self._joined_us = dict.fromkeys(lineup.humans, self.started_us)
        self._house_preset = lineup.preset if self._on_house_rules else house_preset(machine.settings)
        # The hints that players asked for, which come back when they move on from a preset that has hints for
        # all.
        self._chosen_hints = (Lineup.offered(machine.settings) if lineup.preset.hints else lineup).hints
        self._may_be_lost = back_from is None and len(lineup.humans) == 1 and not self._on_house_rules

    @property
    def allows_service_hold(self) -> bool:
        return True  # the hold's first button is what brings this screen up

    @property
    def heading(self) -> str:
        lineup = self.lineup
        if self._challenged and len(lineup.humans) > 1:
            return _("A challenger!")
        if self._back_from is SetupAction.LEARN:
            return _("You're ready!")
        if lineup.seats == 2:
            return _("{first} vs {second}").format(first=lineup.names[0], second=lineup.names[1])
        return ngettext("{count} player", "{count} players", lineup.seats).format(count=lineup.seats)

    def note(self, now_us: int) -> str:
        """The line under the heading."""
        machine = self._machine
        if short := self.credits_short:
            return ngettext(
                "Insert coins: {count} more credit needed", "Insert coins: {count} more credits needed", short
            ).format(count=short)
        if not machine.settings.coins.free_play:
            return _("Credits {count}").format(count=machine.records.credits)
        seconds = math.ceil(((self.deadline_us or 0) - now_us) / SECOND)
        if seconds <= _COUNTDOWN_SECONDS:
            return _("Starting in {seconds}").format(seconds=max(seconds, 1))
        notices = machine.notices()
        return notices[-1].partition(". ")[0][:90] if notices else _("Press Play when you are ready")

    @property
    def credits_short(self) -> int:
        return self._machine.credits_short(len(self.lineup.humans))

    @property
    def _on_house_rules(self) -> bool:
        return self.lineup.preset.id is PresetId.HOUSE_RULES

    def actions(self, seat: int) -> Labels:
        if seat not in self.lineup.humans:
            return {}
        actions = {
            Key.RIGHT: pgettext("start the match", "Play"),
            Key.HAND1: _("Game"),
            Key.HAND2: _("Rival") if self.lineup.has_cpu else _("Solo"),
            Key.HAND3: _("Length"),
            Key.HAND4: _("Hints"),
            Key.LEFT: _("Rules") if self._on_house_rules else _("Learn"),
        }
        if max_seats(self.lineup.preset.rules) > 2:
            actions[Key.HAND5] = _("Seats")
        return actions

    def advance(self, t_us: int) -> None:
        if self._may_be_lost and t_us >= self.started_us + _OFFER_TUTORIAL_US:
            self._may_be_lost = False
            self._machine.sounds.append(way_in(self._machine, self.chooser))
        super().advance(t_us)

    def coin(self, t_us: int) -> None:
        self.deadline_us = t_us + _TIMEOUT_US

    def press(self, button: Button, t_us: int) -> None:
        seat, action = button.seat, self.action_of(button)
        self.deadline_us = t_us + _TIMEOUT_US
        if seat is None:
            self._play(t_us)
        elif seat not in self.lineup.humans:
            self.lineup, self._joined_us[seat] = self.lineup.joined_by(seat), t_us
            self._machine.sounds.append(Cue.JOIN)
        elif t_us - self._joined_us[seat] >= _JOIN_GUARD_US and action:
            self.chooser, self._may_be_lost = seat, False
            if action is Key.RIGHT:
                self._play(t_us)
            elif action is Key.LEFT:
                self._choose(SetupAction.EDIT_RULES if self._on_house_rules else SetupAction.LEARN, t_us)
            else:
                self.lineup, self.changed = self._with_next_value(seat, action), (action, t_us)
                self._machine.sounds.append(Cue.TICK)

    def time_out(self, t_us: int) -> None:
        self._choose(SetupAction.PLAY if self._machine.settings.coins.free_play else SetupAction.LEAVE, t_us)

    def _play(self, t_us: int) -> None:
        if self.credits_short:
            self._machine.sounds.append(Cue.DENY)
        else:
            self._choose(SetupAction.PLAY, t_us)

    def _choose(self, choice: SetupAction, t_us: int) -> None:
        self.choice, self.ended_us = choice, t_us
        if choice is not SetupAction.LEAVE:
            self._machine.sounds.append(Cue.CONFIRM)

    def _with_next_value(self, seat: int, option: Key) -> Lineup:
        """The lineup once this seat has stepped one option on to its next value."""
        lineup = self.lineup
        fewest_seats = max(2, max(lineup.humans) + 1)
        match option:
            case Key.HAND1:
                presets = [
                    one for one in (*PRESETS, self._house_preset) if max_seats(one.rules) >= fewest_seats
                ]
                preset = cycle(presets, lineup.preset)
                hints = lineup.humans if preset.hints else self._chosen_hints
                length = lineup.length if preset.match == lineup.preset.match else preset.match
                seats = min(lineup.seats, max_seats(preset.rules))
                return replace(lineup, preset=preset, length=length, hints=hints, seats=seats)
            case Key.HAND2 if lineup.solo:
                return replace(lineup, opponent=cycle((*LEVELS, ADAPTIVE, LADDER), lineup.opponent))
            case Key.HAND2 if lineup.has_cpu:
                return replace(lineup, opponent=cycle(LEVELS, lineup.level))
            case Key.HAND2:
                return replace(lineup, humans=frozenset({seat}))
            case Key.HAND3:
                lengths = list(dict.fromkeys((*_LENGTHS, self._machine.settings.match)))
                return replace(lineup, length=cycle(lengths, lineup.length))
            case Key.HAND4:
                hints = lineup.hints ^ {seat}
                self._chosen_hints = (self._chosen_hints - {seat}) | (hints & {seat})
                return replace(lineup, hints=hints)
        return replace(
            lineup, seats=cycle(range(fewest_seats, max_seats(lineup.preset.rules) + 1), lineup.seats)
        )
