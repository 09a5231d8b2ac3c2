"""Every setting, defined once: its type, default, range and meaning.

The settings file, `--set`, the service menu, the console and docs/settings.md are all driven by these
definitions. No I/O here: reading and saving are in `cabinet.storage`.
"""

from dataclasses import dataclass, field

from cabinet.settings.cabinet import (
    CoinSettings,
    ConsoleSettings,
    PlaySettings,
    ScreenSettings,
    ServiceSettings,
    SoundSettings,
    StorageSettings,
)
from cabinet.settings.controls import ControlSettings
from cabinet.settings.game import MatchSettings, RuleSettings
from cabinet.settings.lamps import LampSettings
from cabinet.settings.pins import PinSettings
from cabinet.settings.switches import InputSettings


@dataclass(frozen=True, slots=True)
class Settings:
    """One field for each section of the settings file."""

    rules: RuleSettings = field(default_factory=RuleSettings)
    match: MatchSettings = field(default_factory=MatchSettings)
    play: PlaySettings = field(default_factory=PlaySettings)
    screen: ScreenSettings = field(default_factory=ScreenSettings)
    sound: SoundSettings = field(default_factory=SoundSettings)
    lamps: LampSettings = field(default_factory=LampSettings)
    pins: PinSettings = field(default_factory=PinSettings)
    controls: ControlSettings = field(default_factory=ControlSettings)
    input: InputSettings = field(default_factory=InputSettings)
    coins: CoinSettings = field(default_factory=CoinSettings)
    service: ServiceSettings = field(default_factory=ServiceSettings)
    console: ConsoleSettings = field(default_factory=ConsoleSettings)
    storage: StorageSettings = field(default_factory=StorageSettings)
