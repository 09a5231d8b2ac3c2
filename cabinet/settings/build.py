"""Puts single values together as `Settings`, and refuses those that are wrong only in company."""

from collections.abc import Iterable, Mapping

from cabinet.errors import BadInput
from cabinet.header import HEADER_PIN, OTHER_USES
from cabinet.settings import Settings
from cabinet.settings.catalog import DEFINITIONS, SECTIONS, BadSetting, Value, brief, find
from cabinet.settings.game import clash
from cabinet.settings.values import parse

Values = dict[str, Value]  # by dotted key; only the settings that someone gave

_HEADER_SERIAL_PORTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")


def parse_all(raw: Mapping[str, object]) -> Values:
    return {
        definition.key: parse(definition, value) for key, value in raw.items() for definition in [find(key)]
    }


def parse_pairs(pairs: Iterable[str]) -> Values:
    """Read `section.key=value` words. Of two for one key, the later counts."""
    values: Values = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise BadInput(f'"{brief(pair)}" has no value. Write section.key=value, such as sound.volume=50.')
        values |= parse_all({key: text})
    return values


def build(values: Mapping[str, Value]) -> Settings:
    """Settings with these values, and defaults for the rest. Raises BadSetting."""
    given: dict[str, dict[str, Value]] = {section: {} for section in SECTIONS}
    for key, value in values.items():
        given[DEFINITIONS[key].section][DEFINITIONS[key].name] = value
    settings = Settings(**{section: kind(**given[section]) for section, kind in SECTIONS.items()})
    if found := clash(settings.rules, settings.match):
        first, second, message = found
        raise BadSetting(message, first, second)
    _check_pins(settings)
    return settings


def values_of(settings: Settings) -> Values:
    return {key: definition.read(settings) for key, definition in DEFINITIONS.items()}


def by_section(settings: Settings) -> dict[str, dict[str, Value]]:
    return {
        section: {d.name: d.read(settings) for d in DEFINITIONS.values() if d.section == section}
        for section in SECTIONS
    }


def reserved_pins(settings: Settings) -> frozenset[int]:
    """The pins that no button may use."""
    return frozenset((0, 1, 14, 15) if settings.console.port in _HEADER_SERIAL_PORTS else (0, 1))


def _check_pins(settings: Settings) -> None:
    reserved = reserved_pins(settings)
    taken = settings.pins.buttons()
    free = [pin for pin in sorted(HEADER_PIN) if pin not in taken and pin not in reserved]
    fix = f"Pick a free pin ({min(free, key=lambda pin: pin in OTHER_USES)} is free)"
    users: dict[int, str] = {}
    for key, definition in DEFINITIONS.items():
        if not definition.is_pin:
            continue
        value = definition.read(settings)
        for pin in value if isinstance(value, tuple) else [value] if isinstance(value, int) else []:
            if pin in reserved:
                other_way = ', or set console.port = ""' if pin in (14, 15) else ""
                message = f"{key} uses GPIO{pin}, which {OTHER_USES[pin]} needs. {fix}{other_way}."
                raise BadSetting(message, key, "console.port")
            if users.get(pin) == key:
                raise BadSetting(f"{key} uses GPIO{pin} twice. {fix}.", key)
            if pin in users:
                # The one that was moved from its default is the likelier mistake.
                keys = (users[pin], key) if value == definition.default else (key, users[pin])
                raise BadSetting(f"{keys[0]} uses GPIO{pin}, which {keys[1]} has too. {fix}.", *keys)
            users[pin] = key
