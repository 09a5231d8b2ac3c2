"""Watching a stored round, with pause and slow motion."""

from cabinet.clock import SECOND
from cabinet.i18n import _, ngettext
from cabinet.panel import PILE_KEYS, START, Button, Key
from cabinet.round.seat import HUMAN
from cabinet.scenes.machine import Machine
from cabinet.scenes.names import cpu_name, player_name
from cabinet.scenes.table.callouts import Callout
from cabinet.scenes.table.presenter import Audience, TablePresenter
from cabinet.scenes.table.table_scene import TableScene
from cabinet.storage.replays.replay import Playback, Replay

_AFTER_RESULT_US = 4 * SECOND
_SLOWDOWNS = (1, 2, 4, 10)


def replay_presenter(replay: Replay, start_us: int, headlines: list[Callout]) -> TablePresenter:
    names = [
        player_name(seat) if occupant.player == HUMAN else cpu_name(occupant.player)
        for seat, occupant in enumerate(replay.seating)
    ]
    return TablePresenter(
        Playback(replay, start_us), replay.rules, names, Audience.ONLOOKERS, headlines=headlines
    )


class ReplayViewer(TableScene):
    """A pile button or start pauses; any hand button steps through the speeds."""

    screen_name = "replay"
    quits_at_once = True

    def __init__(self, machine: Machine, replay: Replay) -> None:
        super().__init__(machine)
        pause = machine.marks.of(START) or _("Start")
        keys = {"pause": pause, "slow": machine.marks.of(Button(0, Key.HAND1))}
        help_text = _("{pause} pauses, {slow} slows").format(**keys)
        self._speed_headlines = [Callout(_("REPLAY"), help_text), *map(_slow_headline, _SLOWDOWNS[1:])]
        self._paused_headline = Callout(_("PAUSED"), _("{pause} plays on").format(**keys))
        self.presenter = replay_presenter(
            replay, self.started_us, [*self._speed_headlines, self._paused_headline]
        )
        self._speed, self._paused = 0, False
        # Both clocks, when the speed last changed.
        self._changed_us = self._table_changed_us = self.started_us

    def table_us(self, now_us: int) -> int:
        elapsed_us = 0 if self._paused else (now_us - self._changed_us) // _SLOWDOWNS[self._speed]
        return self._table_changed_us + elapsed_us

    def advance(self, t_us: int) -> None:
        self.advance_table(self.table_us(t_us))
        if self.presenter.result and self.table_us(t_us) >= self.presenter.result.t_us + _AFTER_RESULT_US:
            self.ended_us = t_us

    def press(self, button: Button, t_us: int) -> None:
        self._table_changed_us, self._changed_us = self.table_us(t_us), t_us
        if button.key in (*PILE_KEYS, Key.START):
            self._paused = not self._paused
        else:
            self._speed, self._paused = (self._speed + 1) % len(_SLOWDOWNS), False
        self.presenter.alert = self._paused_headline if self._paused else None
        self.presenter.default_headline = self._speed_headlines[self._speed]


def _slow_headline(slowdown: int) -> Callout:
    detail = ngettext("{count} time slower", "{count} times slower", slowdown)
    return Callout(_("SLOW MOTION"), detail.format(count=slowdown))
