"""All of the cabinet that the console can reach."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from cabinet.inputs.health import SwitchHealth
from cabinet.round.events import Raced
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.settings.store import SettingsStore


@dataclass(frozen=True, slots=True)
class ConsoleContext:
    """Each function is called on the console's thread, so it should hand over a copy or set a flag."""

    status: Callable[[], Mapping[str, object]]  # values that JSON can hold
    health: Callable[[], Sequence[SwitchHealth]]
    races: Callable[[], Sequence[Raced]]  # the recent ones, oldest first
    settings: SettingsStore
    records: RecordsStore
    start_wizard: Callable[[], None]  # may refuse, with a CabinetError
