"""A table on show: a round or a replay, and what is being said about it."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from cabinet.clock import MS
from cabinet.panel import HAND_KEYS, Button
from cabinet.round import events
from cabinet.round.events import Refusal, RoundEvent
from cabinet.round.snapshot import Phase, Snapshot
from cabinet.round.stats import PlayStats
from cabinet.rules.cards import Place
from cabinet.rules.match import Match
from cabinet.scenes.scene import Scene
from cabinet.scenes.table.callouts import TO_A_CROWD, TO_ALL, Banner, Line, Say, ending_banner, margin_text
from cabinet.settings.game import RuleSettings

_LINE_US = 1400 * MS
_CAPTION_US = 1900 * MS
_READING_US = 900 * MS  # a caption is left alone for this long, unless the news is a race
_BANNER_DELAY_US = 350 * MS  # the last card lands first
_NOTABLE_CHAIN = 3


class Source(Protocol):
    """A `Table`, or a replay's `Playback`."""

    def advance(self, t_us: int) -> None: ...

    def take_events(self) -> list[RoundEvent]: ...

    def snapshot(self) -> Snapshot: ...


class TablePresenter:
    """Each seat is spoken to; or with `crowd`, captions tell onlookers; or with `teaching`, neither."""

    def __init__(
        self,
        source: Source,
        rules: RuleSettings,
        names: Sequence[str],
        *,
        match: Match | None = None,
        crowd: bool = False,
        teaching: bool = False,
        headlines: Sequence[Line] = (),
    ) -> None:
        self.rules, self.names, self.match = rules, tuple(names), match
        self.snapshot = source.snapshot()
        self.stats = PlayStats(len(names))
        self.headlines = tuple(headlines)  # all that `standing` may be set to
        self.standing = headlines[0] if headlines else None
        self.alert: Line | None = None  # said to everyone, over anything else
        self.pointers: tuple[Button, ...] = ()
        self.refusals: list[events.Refused | None] = [None] * len(names)
        self.landings: dict[Place, events.Played] = {}
        self.race: events.Raced | None = None
        self.go_us: int | None = None
        self.result: events.Ended | None = None
        self.banner: Banner | None = None
        self._source, self._crowd, self._teaching = source, crowd, teaching
        self._lines: list[tuple[Line, int] | None] = [None] * len(names)
        self._caption: tuple[Line, int] | None = None
        self._forced = False
        self._played_before_us = 0

    @property
    def speaks_to_seats(self) -> bool:
        return not (self._crowd or self._teaching)

    def catch_up(self, t_us: int) -> list[RoundEvent]:
        self._source.advance(t_us)
        news = self._source.take_events()
        self.snapshot = self._source.snapshot()
        for event in news:
            self.stats.note(event)
            self._note(event)
        return news

    def played_us(self, now_us: int) -> int:
        """The round's time so far, which stops between layouts."""
        if self.go_us is None or self.snapshot.phase in (Phase.DEAL, Phase.COUNTDOWN, Phase.OVER):
            return self.stats.play_us
        return self._played_before_us + max(now_us - self.go_us, 0)

    def line(self, seat: int, now_us: int) -> Line | None:
        if not self.speaks_to_seats:
            return None
        said = self._lines[seat]
        if (
            said
            and now_us - said[1] < _LINE_US
            and self.snapshot.phase in (Phase.PLAY, Phase.STUCK, Phase.DEAL)
        ):
            return self.alert or said[0]
        return self.alert or self._phase_line(seat) or self._seat_line(seat)

    def headline(self, now_us: int) -> Line | None:
        if self._crowd and self.alert:
            return self.alert
        if self._caption and now_us - self._caption[1] < _CAPTION_US:
            return self._caption[0]
        told = self._crowd or (self._teaching and self.snapshot.phase is not Phase.DEAL)
        return (self._phase_line(None) if told else None) or self.standing

    def vocabulary(self) -> Iterator[Line]:
        """Lines that between them hold every word and digit that this table may say."""
        yield from self.headlines
        says = TO_ALL | (TO_A_CROWD if self._crowd else set() if self._teaching else set(Say) - TO_A_CROWD)
        yield from {say.line(name, "0.123456789") for say in says for name in self.names}

    def _phase_line(self, seat: int | None) -> Line | None:
        snapshot = self.snapshot
        match snapshot.phase:
            case Phase.DEAL if snapshot.layout_number > 1:
                return Say.LAYOUT.line(n=snapshot.layout_number)
            case Phase.DEAL if self.match:
                return Say.ROUND.line(n=self.match.rounds_played + 1)
            case Phase.STUCK:
                return (Say.FORCED if self._forced else Say.STUCK).line()
            case Phase.CALL:
                return (Say.CALL if seat in (snapshot.focus, None) else Say.WAIT_CALL).line()
            case Phase.SLAP_CUE:
                return Say.SLAP_CUE.line()
            case Phase.SLAP:
                return Say.SLAP.line()
        return None

    def _seat_line(self, seat: int) -> Line | None:
        state = self.snapshot.seats[seat]
        if state.warned:
            return Say.FORFEIT.line()
        if state.cards_left == 1:
            return Say.LAST_CARD.line()
        if state.dead:
            key = min(state.dead)
            return (
                Say.DEAD_HAND.line(n=HAND_KEYS.index(key) + 1) if key in HAND_KEYS else Say.DEAD_PILE.line()
            )
        return None

    def _note(self, event: RoundEvent) -> None:
        t_us = event.t_us
        match event:
            case events.Started():
                self.go_us, self._played_before_us = t_us, self.stats.play_us
            case events.Stuck(forced=forced):
                self._forced = forced
            case events.Played(seat=seat):
                self.landings[event.target] = event
                self._lines[seat] = (Say.BLOCKED.line(), t_us) if event.blocked else None
                if event.chain >= _NOTABLE_CHAIN:
                    self._announce(Say.SAW_CHAIN.line(self.names[seat], event.chain), t_us, urgent=True)
                elif event.blocked:
                    self._announce(Say.SAW_BLOCK.line(self.names[seat]), t_us)
            case events.Refused(seat=seat, reason=reason):
                self.refusals[seat] = event
                self._lines[seat] = (Say[reason.name].line(), t_us)
                if reason is Refusal.WRONG_CARD:
                    self._announce(Say.SAW_SLIP.line(self.names[seat]), t_us)
            case events.Raced(winner=winner, loser=loser):
                self.race, margin = event, margin_text(event.margin_us)
                self._lines[winner] = (Say.WON_RACE.line(n=margin), t_us)
                self._lines[loser] = (Say.LOST_RACE.line(n=margin), t_us)
                self._announce(Say.SAW_RACE.line(self.names[winner], margin), t_us, urgent=True)
            case events.Called(seat=seat, in_time=False):
                self._tell_all(Say.MISSED_CALL.line(self.names[seat]), t_us)
            case events.Slapped(seat=seat, cards=cards):
                self._tell_all(Say.SLAPPED.line(self.names[seat], cards), t_us)
            case events.Ended(winner=victor, reason=ending):
                name = "" if victor is None else self.names[victor]
                self.result, self.banner = event, ending_banner(ending, victor, name, t_us + _BANNER_DELAY_US)
                self.match = self.match and self.match.after(victor, event.cards_left)

    def _tell_all(self, line: Line, t_us: int) -> None:
        self._lines = [(line, t_us)] * len(self.names)
        self._announce(line, t_us, urgent=True)

    def _announce(self, line: Line, t_us: int, *, urgent: bool = False) -> None:
        if self._crowd and (urgent or self._caption is None or t_us - self._caption[1] >= _READING_US):
            self._caption = (line, t_us)


class TableScene(Scene):
    """A scene that is drawn as a table."""

    presenter: TablePresenter

    def table_us(self, now_us: int) -> int:
        """The time on the table's clock. Only a replay's can differ from the cabinet's."""
        return now_us

    def catch_up(self, t_us: int) -> list[RoundEvent]:
        """Run the table to `t_us`, or to this scene's deadline if that comes first."""
        news = self.presenter.catch_up(t_us if self.deadline_us is None else min(t_us, self.deadline_us))
        self.machine.sounds.extend(news)
        return news
