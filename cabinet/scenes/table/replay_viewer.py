"""Watching a stored round, with pause and slow motion."""

from cabinet.clock import SECOND
from cabinet.panel import PILE_KEYS, Button, Key
from cabinet.round.seat import HUMAN
from cabinet.scenes.machine import Machine
from cabinet.scenes.table.callouts import Line
from cabinet.scenes.table.presenter import TablePresenter, TableScene
from cabinet.storage.replays.replay_file import Playback, Replay

_AFTERWARD_US = 4 * SECOND
_SLOWDOWNS = (1, 2, 4, 10)


def replay_presenter(replay: Replay, start_us: int, headlines: list[Line]) -> TablePresenter:
    names = [
        f"Player {seat + 1}" if occupant.player == HUMAN else f"{occupant.player.title()} CPU"
        for seat, occupant in enumerate(replay.seating)
    ]
    return TablePresenter(Playback(replay, start_us), replay.rules, names, crowd=True, headlines=headlines)


class ReplayViewer(TableScene):
    """A pile button or start pauses; any hand button steps through the speeds."""

    def __init__(self, machine: Machine, replay: Replay) -> None:
        super().__init__(machine)
        self._headlines = [Line("REPLAY", "Space pauses, Q slows")]
        self._headlines += [Line("SLOW MOTION", f"{slowdown} times slower") for slowdown in _SLOWDOWNS[1:]]
        self._headlines += [Line("PAUSED", "Space plays on")]
        self.presenter = replay_presenter(replay, self.started_us, self._headlines)
        self._speed, self._paused = 0, False
        self._mark_us = self._table_mark_us = self.started_us  # the two clocks, when the speed last changed

    def table_us(self, now_us: int) -> int:
        gone_us = 0 if self._paused else (now_us - self._mark_us) // _SLOWDOWNS[self._speed]
        return self._table_mark_us + gone_us

    def advance(self, t_us: int) -> None:
        self.catch_up(self.table_us(t_us))
        if self.presenter.result and self.table_us(t_us) >= self.presenter.result.t_us + _AFTERWARD_US:
            self.ended_us = t_us

    def press(self, button: Button, t_us: int) -> None:
        self._table_mark_us, self._mark_us = self.table_us(t_us), t_us
        if button.key in (*PILE_KEYS, Key.START):
            self._paused = not self._paused
        else:
            self._speed, self._paused = (self._speed + 1) % len(_SLOWDOWNS), False
        self.presenter.alert = self._headlines[-1] if self._paused else None
        self.presenter.standing = self._headlines[self._speed]
