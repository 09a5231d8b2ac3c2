"""Walk up and play: any button joins, the hand buttons choose, and the right pile button starts."""

from dataclasses import replace
from enum import Enum, auto

from cabinet.clock import MS, SECOND
from cabinet.cpu.levels import LEVELS
from cabinet.panel import Button, Key
from cabinet.rules.presets import PRESETS, max_seats
from cabinet.scenes.choice import ChoiceScene, following
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.play.lineup import ADAPTIVE, HOUSE_RULES, LADDER, Lineup, house_preset
from cabinet.scenes.scene import Labels
from cabinet.settings.game import MatchSettings

CHALLENGE = "A challenger!"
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


class SetupAction(Enum):
    PLAY = auto()
    LEARN = auto()
    EDIT_RULES = auto()
    LEAVE = auto()


class Setup(ChoiceScene):
    """Left alone, it starts the match by itself, so that one press is enough. It never spends a credit so."""

    highlighted_key = Key.RIGHT

    def __init__(
        self, machine: Machine, lineup: Lineup, heading: str = "", waiting: Lineup | None = None
    ) -> None:
        """`waiting` is a match that a challenger has broken into. Its seats are paid for."""
        # Its players are still racing, and their next few presses are not meant for this screen.
        super().__init__(machine, PATIENCE_US, guard_us=SECOND if heading == CHALLENGE else 0)
        self.lineup, self.heading = lineup, heading
        self._waiting = waiting
        self.choice = SetupAction.LEAVE
        self.chooser = min(lineup.humans, default=0)
        self.changed: tuple[Key, int] | None = None  # the last choice, and when
        self._joined_us = dict.fromkeys(lineup.humans, self.started_us)
        self._house = lineup.preset if lineup.preset.name == HOUSE_RULES else house_preset(machine.settings)
        # To go back to, after a preset that turns on everyone's.
        self._own_hints = (Lineup.offered(machine.settings) if lineup.preset.hints else lineup).hints

    @property
    def interruptible(self) -> bool:
        return self._waiting is None  # the chord's first button is what brings this screen up

    @property
    def credits_short(self) -> int:
        free = self.machine.settings.coins.free_play
        return 0 if free else max(self._price - self.machine.records.credits, 0)

    @property
    def _price(self) -> int:
        paid = len(self._waiting.humans) if self._waiting else 0
        return max(len(self.lineup.humans) - paid, 0)

    def jobs(self, seat: int) -> Labels:
        if seat not in self.lineup.humans:
            return {}
        jobs = {
            Key.RIGHT: "Play",
            Key.HAND1: "Game",
            Key.HAND2: "Rival" if self.lineup.has_cpu else "Solo",
            Key.HAND3: "Length",
            Key.HAND4: "Hints",
            Key.LEFT: "Rules" if self.lineup.preset.name == HOUSE_RULES else "Learn",
        }
        if max_seats(self.lineup.preset.rules) > 2:
            jobs[Key.HAND5] = "Seats"
        return jobs

    def coin(self, t_us: int) -> None:
        self.deadline_us = t_us + PATIENCE_US

    def press(self, button: Button, t_us: int) -> None:
        seat, job = button.seat, self.job_of(button)
        self.deadline_us = t_us + PATIENCE_US
        if seat is None:
            self._play(t_us)
        elif seat not in self.lineup.humans:
            self.lineup, self._joined_us[seat] = self.lineup.joined_by(seat), t_us
            self.machine.sounds.append(Cue.JOIN)
        elif t_us - self._joined_us[seat] >= _PALM_US and job:
            self.chooser = seat
            if job is Key.RIGHT:
                self._play(t_us)
            elif job is Key.LEFT:
                self._choose(
                    SetupAction.EDIT_RULES if self.lineup.preset.name == HOUSE_RULES else SetupAction.LEARN,
                    t_us,
                )
            else:
                self.lineup, self.changed = self._changed(seat, job), (job, t_us)
                self.machine.sounds.append(Cue.TICK)

    def time_out(self, t_us: int) -> None:
        if self.machine.settings.coins.free_play or not self._price:
            self._choose(SetupAction.PLAY, t_us)
        elif self._waiting:  # the challenger never paid, but the others did
            self.lineup = self._waiting
            self._choose(SetupAction.PLAY, t_us)
        else:
            self._choose(SetupAction.LEAVE, t_us)

    def _play(self, t_us: int) -> None:
        if self.machine.pay(self._price):
            self._choose(SetupAction.PLAY, t_us)
        else:
            self.machine.sounds.append(Cue.DENY)

    def _choose(self, choice: SetupAction, t_us: int) -> None:
        self.choice, self.ended_us = choice, t_us
        if choice is not SetupAction.LEAVE:
            self.machine.sounds.append(Cue.CONFIRM)

    def _changed(self, seat: int, key: Key) -> Lineup:
        # Only another game, rival or length is another ladder.
        lineup = self.lineup if key is Key.HAND4 else replace(self.lineup, rung=0)
        fewest = max(2, max(lineup.humans) + 1)
        match key:
            case Key.HAND1:
                presets = [preset for preset in (*PRESETS, self._house) if max_seats(preset.rules) >= fewest]
                preset = following(presets, lineup.preset)
                hints = lineup.humans if preset.hints else self._own_hints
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
                hints = lineup.hints ^ {seat}
                self._own_hints = (self._own_hints - {seat}) | (hints & {seat})
                return replace(lineup, hints=hints)
        return replace(
            lineup, seats=following(range(fewest, max_seats(lineup.preset.rules) + 1), lineup.seats)
        )
