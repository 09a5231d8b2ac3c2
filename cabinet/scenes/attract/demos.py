"""Attract mode's tables: CPUs at play, lessons that press their own buttons, and the record round."""

from collections.abc import Iterator
from typing import NamedTuple

from cabinet.clock import MS, SECOND
from cabinet.panel import SEAT_CAPS
from cabinet.rules.match import Match
from cabinet.rules.presets import PRESETS
from cabinet.scenes.attract.pages import AttractScene, Records
from cabinet.scenes.machine import Machine
from cabinet.scenes.table.callouts import Line, Tone
from cabinet.scenes.table.presenter import TablePresenter, TableScene
from cabinet.scenes.table.replay_viewer import replay_presenter
from cabinet.scenes.tutorial.lesson_scene import LessonScene
from cabinet.scenes.tutorial.lessons import LESSONS, Lesson
from cabinet.settings.game import MatchSettings, RuleSettings
from cabinet.storage.records.totals import Score
from cabinet.storage.replays.replay_file import Replay
from cabinet.table import Occupant, Table

_LONGEST_US = 50 * SECOND  # no picture may stay long enough to burn in
_CELEBRATION_US = 3500 * MS
_GHOST_US = 850 * MS
_BOARDS_A_LOOP = 2


class Act(NamedTuple):
    name: str
    rules: RuleSettings
    length: MatchSettings
    seats: int = 2
    level: str = "hard"  # quick enough to thrill, and slow enough to follow


_HOUSE_ACTS = (
    Act("Four players", RuleSettings(), MatchSettings("single"), 4),
    Act("Ace is low", RuleSettings(wraparound=False, recycle="turn_over"), MatchSettings("first_to", 3)),
    Act("Three players", RuleSettings(), MatchSettings("single"), 3),
    Act("Draw your own", RuleSettings(hand_size=7, auto_draw=False), MatchSettings("points", 50)),
)


class _Exhibition(AttractScene, TableScene):
    def advance(self, t_us: int) -> None:
        playing = self.presenter.result is None
        self.catch_up(t_us)
        if playing and self.presenter.result:
            self.deadline_us = self.presenter.result.t_us + _CELEBRATION_US
        super().advance(t_us)


class Demo(_Exhibition):
    """The real game, with a CPU in every seat."""

    def __init__(self, machine: Machine, act: Act) -> None:
        super().__init__(machine, _LONGEST_US)
        seating = [Occupant(act.level)] * act.seats
        seed = machine.rng.getrandbits(48)
        table = Table(
            act.rules, seating, seed=seed, start_us=self.started_us, facing=machine.facing, recorded=False
        )
        self.presenter = TablePresenter(
            table,
            act.rules,
            [cap.color_name.title() for cap in SEAT_CAPS[: act.seats]],
            match=Match.begin(act.length, act.seats),
            crowd=True,
            headlines=[Line(act.name.upper(), machine.invitation(), Tone.PLAIN)],
        )


class Champion(_Exhibition):
    def __init__(self, machine: Machine, score: Score, replay: Replay) -> None:
        super().__init__(machine, _LONGEST_US)
        headline = Line("THE RECORD", f"{score.initials} in {score.board.format(score.value)}", Tone.BIG)
        self.presenter = replay_presenter(replay, self.started_us, [headline])


class HowToPlay(AttractScene, LessonScene):
    """A lesson whose buttons press themselves."""

    def __init__(self, machine: Machine, rules: RuleSettings, lesson: Lesson, seat: int) -> None:
        super().__init__(machine, rules, lesson, seat)
        self._next_us = self.started_us + 2 * _GHOST_US

    def advance(self, t_us: int) -> None:
        while self.to_press and self._next_us <= t_us and self.ended_us is None:
            super().advance(self._next_us)
            if self.wanted:
                self.obey(self._next_us)
            self._next_us += _GHOST_US
        super().advance(t_us)


def program(machine: Machine, loop: int) -> Iterator[AttractScene]:
    """What follows the title. The owner's rules come first, and then each preset and variant in turn."""
    settings = machine.settings
    acts = [Act(preset.name, preset.rules, preset.match) for preset in PRESETS] + list(_HOUSE_ACTS)
    own = next(
        (act for act in acts if act.rules == settings.rules),
        Act("House rules", settings.rules, settings.match),
    )
    acts = [own, *(act for act in acts if act is not own)]
    act = acts[loop % len(acts)]
    yield Demo(machine, act)
    plain = RuleSettings(game=act.rules.game)
    for lesson in LESSONS.get(plain.game, ()):
        yield HowToPlay(machine, plain, lesson, loop % 2)
    boards = list(machine.records.boards().items())
    for turn in range(min(_BOARDS_A_LOOP, len(boards))):
        yield Records(machine, *boards[(loop * _BOARDS_A_LOOP + turn) % len(boards)])
    score, replay = machine.records.champion(), machine.records.champion_replay()
    # A round's buttons line up with its piles only in the layout in which it was played.
    if score and replay and replay.facing == machine.facing and loop % 2 == 0:
        yield Champion(machine, score, replay)
