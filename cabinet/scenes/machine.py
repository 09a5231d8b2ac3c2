"""What every scene is given."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import Protocol

from cabinet.inputs.health import SwitchHealth
from cabinet.panel import Button, Change
from cabinet.round.events import RoundEvent
from cabinet.settings import Settings
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.settings.store import SettingsStore


class Cue(Enum):
    """A sound that is not a table's event."""

    TICK = auto()
    CONFIRM = auto()
    DENY = auto()
    JOIN = auto()
    COIN = auto()
    FANFARE = auto()


class Switches(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def trouble(self) -> str | None: ...

    def health(self) -> Mapping[int, SwitchHealth]: ...

    def rewire(self, buttons: Mapping[int, Button | None]) -> None: ...


@dataclass(slots=True)
class Machine:
    store: SettingsStore
    records: RecordsStore
    switches: Switches
    rng: Random
    now_us: int  # when the scene that is being made begins
    shut_down: Callable[[], None]  # may refuse, with a CabinetError
    windowed: bool = False
    console_notice: Callable[[], str | None] = lambda: None
    down: set[Button] = field(default_factory=set)
    dead: dict[Button, Change] = field(default_factory=dict)
    last_press_us: int = 0
    sounds: deque[Cue | RoundEvent] = field(default_factory=lambda: deque(maxlen=64))

    @property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def facing(self) -> bool:
        """Whether the players sit across the screen from each other."""
        layout = self.settings.screen.layout
        return not self.windowed if layout == "auto" else layout == "cocktail"

    def notices(self) -> list[str]:
        """What the owner should know."""
        causes = {Change.STUCK: "is stuck", Change.CHATTERING: "is chattering", Change.SILENT: "seems dead"}
        buttons = [
            f"{button.title.capitalize()} {causes[change]}."
            + ("" if button.seat is None else " Its neighbor is doing its job.")
            for button, change in self.dead.items()
        ]
        return [
            notice for notice in (self.store.notice, self.records.notice, self.console_notice()) if notice
        ] + buttons

    def invitation(self) -> str:
        coins = self.settings.coins
        if coins.free_play or self.records.credits:
            return "Press any button to play"
        needed = max(coins.per_credit - self.records.coins_pending, 1)
        return "Insert a coin to play" if needed == 1 else f"Insert {needed} coins to play"

    def pay(self, seats: int) -> bool:
        """Take a credit for each seat, if the cabinet charges."""
        return self.settings.coins.free_play or self.records.spend_credits(seats)
