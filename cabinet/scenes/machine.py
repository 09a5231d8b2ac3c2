"""The parts of the cabinet that scenes use: its settings, records, switches and random numbers."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from cabinet.i18n import ENGLISH, _, ngettext, switch_language
from cabinet.inputs.health import SwitchHealth
from cabinet.panel import PANEL_KEYS, Button, Change, Key
from cabinet.round.events import RoundEvent
from cabinet.scenes.cues import Cue
from cabinet.scenes.maintenance import Maintenance
from cabinet.scenes.marks import Marks
from cabinet.scenes.names import credits_needed, credits_text, price_text
from cabinet.scenes.voice import Narration, Shout
from cabinet.settings import Settings
from cabinet.settings.warnings import find_warnings
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.replays.races import Race
from cabinet.storage.settings.store import SettingsStore

_FAULT_TEXTS = {Change.STUCK: "is stuck", Change.CHATTERING: "is chattering", Change.SILENT: "seems dead"}


class Switches(Protocol):
    """What the scenes need of the `PanelReader`."""

    @property
    def problem(self) -> str | None: ...

    def health(self) -> Mapping[int, SwitchHealth]: ...

    def rewire(self, buttons: Mapping[int, Button | None]) -> None: ...


@dataclass(slots=True)
class Machine:
    """Shared by every scene. Painters never see it: they get a `Frame`."""

    settings_store: SettingsStore
    records: RecordsStore
    switches: Switches
    rng: Random
    now_us: int  # when the last scene ended, which is when the next one starts
    shut_down: Callable[[], None]  # may refuse, with a CabinetError
    windowed: bool = False
    system_language: str = ENGLISH
    stays_english: bool = False  # while the service menu is open
    quitting: bool = False  # a player has closed the game, which counts as leaving their match
    start_login: Callable[[], None] | None = None  # only on an installed cabinet; may refuse, like shut_down
    maintenance: Maintenance = field(default_factory=Maintenance)
    # Figures on how quickly the picture is drawn, each with its title before it and an explanation after.
    picture_report: Callable[[], Sequence[tuple[str, str, str]]] = tuple
    sound_output: Callable[[], str | None] = lambda: None  # the name of the output that is open
    lamp_problem: Callable[[], str | None] = lambda: None  # why the lamps cannot light
    # Each gives a sentence while something is wrong with a part that the scenes do not know, or else None.
    notice_sources: list[Callable[[], str | None]] = field(default_factory=list)
    marks: Marks = field(default_factory=Marks)  # for prompts that name a button
    idle_since_us: int = 0  # the last press, from which dimming and sleep are timed
    next_guard_until_us: int | None = None  # see `Scene.pass_guard_on`
    # The closest race of each of the latest rounds that had one, with the seats' names.
    recent_races: deque[tuple[Race, Sequence[str]]] = field(default_factory=lambda: deque(maxlen=10))
    down: set[Button] = field(default_factory=set)
    dead: dict[Button, Change] = field(default_factory=dict)  # each with its fault
    sounds: list[Cue | Shout | Narration | RoundEvent] = field(default_factory=list)  # for the next frame

    @property
    def settings(self) -> Settings:
        return self.settings_store.settings

    @property
    def facing(self) -> bool:
        """Whether the players sit across the screen from each other."""
        layout = self.settings.screen.layout
        return not self.windowed if layout == "auto" else layout == "cocktail"

    @property
    def language(self) -> str:
        """The language of what is on the screen now."""
        chosen = ENGLISH if self.stays_english else self.settings.screen.language
        return self.system_language if chosen == "auto" else chosen

    @contextmanager
    def in_english(self) -> Iterator[None]:
        """For a flow of the owner's. It shares some words with the players' pages."""
        self.stays_english = True
        switch_language(self.language)
        try:
            yield
        finally:
            self.stays_english = False
            switch_language(self.language)

    def notices(self) -> list[str]:
        """A sentence for each fault that the owner should know of."""
        notices = [
            self.settings_store.notice,
            self.records.notice,
            *(source() for source in self.notice_sources),
            *map(str, find_warnings(self.settings)),
        ]
        notices += (
            f"{button.title.capitalize()} {_FAULT_TEXTS[fault]}."
            + ("" if button.seat is None else " Its neighbor is doing its job.")
            for button, fault in self.dead.items()
        )
        return [notice for notice in notices if notice]

    def invitation(self) -> str:
        """What a passer-by must do to play."""
        coins = self.settings.coins
        if coins.free_play or self.records.credits:
            at_a_pc = self.marks.enter_or_click
            return _("Press Enter or click to play") if at_a_pc else _("Press any button to play")
        count = max(coins.per_credit - self.records.coins_pending, 1)
        return ngettext("Insert a coin to play", "Insert {count} coins to play", count).format(count=count)

    def credits_note(self, humans: int) -> str:
        """In paid play: the credits that there are, or else those that this many people still need."""
        short, have = self.credits_short(humans), credits_text(self.records.credits)
        return self.with_price(credits_needed(short) if short else have)

    def with_price(self, sentence: str) -> str:
        """The sentence and then the price, in paid play and if the owner has given one."""
        coins = self.settings.coins
        if coins.free_play or not coins.price:
            return sentence
        return "  ·  ".join((sentence, price_text(coins.price)))

    def credits_for(self, humans: int) -> int:
        """The credits that a match for this many people costs."""
        return 0 if self.settings.coins.free_play else humans

    def credits_short(self, humans: int) -> int:
        """How many more credits a match for this many people needs."""
        return max(self.credits_for(humans) - self.records.credits, 0)

    def working_keys(self, seat: int) -> list[Key]:
        """The keys of a panel that have not been set aside as dead, from the player's left."""
        if not self.dead:
            return list(PANEL_KEYS)
        return [key for key in PANEL_KEYS if Button(seat, key) not in self.dead]
