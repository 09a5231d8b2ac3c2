"""The spec: a maker's monitor, plywood and buttons, read from one small TOML file."""

import difflib
import re
import tomllib
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any

from cabinet.errors import BadInput
from cabinet.storage.disk import reason
from cabinet.storage.settings.text import decode

DEFAULT_FILE = Path(__file__).with_name("spec.toml")
VERSION = 1
_MOST_BYTES = 20_000
_TYPOGRAPHY = str.maketrans({0x201C: '"', 0x201D: '"', 0x2018: "'", 0x2019: "'", 0xA0: " ", 0x2212: "-"})
# A comma before three digits could be a decimal or a thousands mark, so it is not guessed at.
_LENGTH = re.compile(r"([-+]?\d+(?:\.\d+|,\d{1,2})?)\s*(?:mm)?", re.IGNORECASE)


def _length(default: float | None, least: float, most: float) -> Any:
    """A field for a length in millimeters, with its allowed range."""
    return field(default=default, metadata={"span": (least, most)})


def _choice(*choices: str | int) -> Any:
    """A field with a fixed set of values. The first is the default."""
    return field(default=choices[0], metadata={"choices": choices})


@dataclass(frozen=True, slots=True)
class MonitorSpec:
    """The `[monitor]` section."""

    width_mm: float = _length(540, 200, 1500)
    height_mm: float = _length(325, 120, 1000)
    depth_mm: float = _length(50, 5, 300)
    vesa_mm: float = _choice(100, 75)
    vesa_offset_mm: float = _length(0, -300, 300)


@dataclass(frozen=True, slots=True)
class SheetSpec:
    """The `[sheet]` section: the plywood."""

    thickness_mm: float = _length(18, 3, 30)
    length_mm: float = _length(2440, 300, 5000)
    width_mm: float = _length(1220, 300, 5000)
    kerf_mm: float = _length(0, 0, 6.5)


@dataclass(frozen=True, slots=True)
class ButtonSpec:
    """The `[buttons]` section. A size left as None follows from the type."""

    type: str = _choice("nut", "snap-in")
    pitch_mm: float | None = _length(None, 15, 60)
    hand_hole_mm: float | None = _length(None, 12, 60)
    pile_hole_mm: float | None = _length(None, 12, 100)
    pile_rim_mm: float | None = _length(None, 15, 110)


@dataclass(frozen=True, slots=True)
class CoverSpec:
    """The `[cover]` section: the thicknesses of the clear covers."""

    screen_mm: float = _length(6, 1, 12)
    panel_mm: float = _length(3, 1, 6)


@dataclass(frozen=True, slots=True)
class CocktailTableSpec:
    """The `[table]` section."""

    height_mm: float = _length(735, 600, 1100)


@dataclass(frozen=True, slots=True)
class Spec:
    """A whole spec file. Each field is one TOML section, and hardware/spec.toml describes every key."""

    monitor: MonitorSpec = MonitorSpec()
    sheet: SheetSpec = SheetSpec()
    buttons: ButtonSpec = ButtonSpec()
    cover: CoverSpec = CoverSpec()
    table: CocktailTableSpec = CocktailTableSpec()


_SECTIONS: dict[str, Any] = {section.name: section.type for section in fields(Spec)}
_KEYS = {f"{name}.{key.name}": key for name, section in _SECTIONS.items() for key in fields(section)}


def read_spec(path: Path) -> Spec:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read the spec {path}: {reason(error)}.") from None
    if len(data) > _MOST_BYTES:
        raise BadInput(f"{path} is too big to be a spec. Start from a copy of hardware/spec.toml.")
    try:
        return parse_spec(decode(data))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def parse_spec(text: str) -> Spec:
    values: dict[str, dict[str, object]] = {name: {} for name in _SECTIONS}
    for key, raw in _entries(text):
        if key not in _KEYS:
            near = [known for known in _KEYS if known.endswith(f".{key.rpartition('.')[2]}")]
            near = difflib.get_close_matches(key, near or _KEYS, n=1, cutoff=0.5)
            hint = f"Did you mean {near[0]}?" if near else "hardware/spec.toml shows every key."
            raise BadInput(f"a spec has no {key[:60]}. {hint}")
        section, name = key.split(".")
        if name in values[section]:
            raise BadInput(f"{key} is given twice. Keep one of the two.")
        values[section][name] = _value(key, _KEYS[key], raw)
    if not any(values.values()):
        raise BadInput("this file gives no measurement. Start from a copy of hardware/spec.toml.")
    return Spec(**{name: section(**values[name]) for name, section in _SECTIONS.items()})


def _entries(text: str) -> list[tuple[str, object]]:
    """Each `section.key` in the text with its raw value, after checking the version."""
    lines = text.translate(_TYPOGRAPHY).removesuffix("\x1a").splitlines()
    try:
        table = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else len(lines)
        twice = str(error).startswith(("Cannot overwrite", "Cannot declare"))
        fix = "It is given twice" if twice else 'Write it like thickness_mm = 17.5 or type = "nut"'
        raise BadInput(f"cannot read line {number}, `{lines[number - 1].strip()[:60]}`. {fix}.") from None
    entries: list[tuple[str, object]] = []
    for section, content in table.items():
        if section.lower() == "version":
            if content not in (VERSION, str(VERSION)):
                raise BadInput(
                    f"this Speed Cabinet reads version {VERSION} of the spec, not {content!r:.20}."
                )
        elif isinstance(content, dict):
            entries += [(f"{section}.{name}", raw) for name, raw in content.items()]
        else:
            entries.append((section, content))
    return [(key.lower().replace("-", "_"), raw) for key, raw in entries]


def _value(key: str, definition: Field[Any], raw: object) -> object:
    """A raw value, converted and checked against its field's range or choices."""
    value = raw
    if isinstance(raw, str):
        length = _LENGTH.fullmatch(raw.strip())
        value = float(length[1].replace(",", ".")) if length else re.sub(r"[ _]", "-", raw.strip().lower())
    if choices := definition.metadata.get("choices"):
        if value not in choices:
            raise BadInput(f"{key} is {raw!r:.40}, and must be {' or '.join(map(repr, choices))}.")
        return value
    least, most = definition.metadata["span"]
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise BadInput(f"{key} is {raw!r:.40}, and must be a number of millimeters from {least} to {most}.")
    return value
