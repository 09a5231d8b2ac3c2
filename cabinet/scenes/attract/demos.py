"""Attract mode's replays and demos: CPUs at play, the record round, and the closest finish."""

from collections.abc import Sequence
from typing import NamedTuple

from cabinet.clock import MS, SECOND
from cabinet.i18n import _
from cabinet.rules.match import Match
from cabinet.scenes.attract.pages import ROUND_THE_TABLE, AttractScene
from cabinet.scenes.machine import Machine
from cabinet.scenes.names import seat_color_name
from cabinet.scenes.photo_finish import PhotoFinish
from cabinet.scenes.table.callouts import Callout, Tone
from cabinet.scenes.table.presenter import Audience, TablePresenter
from cabinet.scenes.table.replay_viewer import replay_presenter
from cabinet.scenes.table.table_scene import TableScene
from cabinet.settings.game import MatchSettings, RuleSettings
from cabinet.storage.records.leaderboards import Score
from cabinet.storage.replays.races import Race, closest_race
from cabinet.storage.replays.replay import Replay
from cabinet.table import Occupant, Table

_LONGEST_US = 34 * SECOND  # so that tables take less than half of the loop
_CELEBRATION_US = 3500 * MS


class DemoGame(NamedTuple):
    """What the CPUs of one demo play."""

    name: str
    rules: RuleSettings
    length: MatchSettings
    seats: int = 2
    level: str = "expert"


class _WatchedRound(AttractScene, TableScene):
    """A round that nobody plays. The scene ends a few seconds after the round does."""

    lamp_shows = (ROUND_THE_TABLE._replace(level=0.4, period_us=4 * SECOND),)  # the presses stand out from it

    def advance(self, t_us: int) -> None:
        playing = self.presenter.result is None
        self.advance_table(t_us)
        if playing and self.presenter.result:
            self.deadline_us = self.presenter.result.t_us + _CELEBRATION_US
        super().advance(t_us)


class Demo(_WatchedRound):
    """The real game, with a CPU in every seat."""

    def __init__(self, machine: Machine, game: DemoGame) -> None:
        super().__init__(machine, _LONGEST_US)
        seating = [Occupant(game.level)] * game.seats
        seed = machine.rng.getrandbits(48)
        table = self._table = Table(
            game.rules, seating, seed=seed, start_us=self.started_us, facing=machine.facing
        )
        self.presenter = TablePresenter(
            table,
            game.rules,
            [seat_color_name(seat) for seat in range(game.seats)],
            Audience.ONLOOKERS,
            match=Match.begin(game.length, game.seats),
            headlines=[Callout(game.name.upper(), _("The computer plays itself"), Tone.PLAIN)],
        )

    def closest_race(self) -> Race | None:
        return closest_race(Replay.of(self._table)) if self._table.result else None


class ClosestFinish(AttractScene, PhotoFinish):
    lamp_shows = ()

    def __init__(self, machine: Machine, race: Race, names: Sequence[str]) -> None:
        super().__init__(machine, race, names, 7 * SECOND)
        self.heading, self.footer = _("CLOSEST FINISH"), _("The first finger wins")


class RecordRound(_WatchedRound):
    """The replay of the fastest win."""

    def __init__(self, machine: Machine, score: Score, replay: Replay) -> None:
        super().__init__(machine, _LONGEST_US)
        name = machine.records.totals.holder(score)
        detail = _("{name} in {time}").format(name=name, time=score.board.format(score.value))
        self.presenter = replay_presenter(
            replay, self.started_us, [Callout(_("THE RECORD"), detail, Tone.BIG)]
        )
