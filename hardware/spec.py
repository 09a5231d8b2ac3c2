"""The spec: a maker's monitor, plywood and buttons, read from one small TOML file."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any

from cabinet.errors import BadInput
from cabinet.storage.disk import reason
from cabinet.storage.settings.text import decode
from cabinet.storage.typed_toml import loads, with_value_quoted, without_typography
from hardware.lengths import read_length, read_pair

DEFAULT_FILE = Path(__file__).with_name("spec.toml")
VERSIONS = (1, 2)  # version 2 only adds keys, so both are read alike
_MOST_BYTES = 20_000
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SEATS = {"none": (), "p1": (0,), "p2": (1,), "both": (0, 1)}

Pair = tuple[float, float]  # across, then up


def _length(default: float | None, least: float, most: float) -> Any:
    """A field for a length in millimeters, with its allowed range."""
    return field(default=default, metadata={"span": (least, most)})


def _pair(default: Pair, least: float, most: float) -> Any:
    """A field for a width and a height in millimeters, with the allowed range of each."""
    return field(default=default, metadata={"span": (least, most), "pair": True})


def _choice(default: object, choices: Mapping[str, object]) -> Any:
    """A field with a fixed set of values, by the word that the spec has for each."""
    return field(default=default, metadata={"choices": choices})


def _switch() -> Any:
    """A field for an option that is off unless the spec turns it on."""
    return _choice(False, _SWITCH_WORDS)


def _seats() -> Any:
    """A field for the seats that have an option. True is both, and false is neither."""
    return _choice((), _SEATS | {word: (0, 1) if on else () for word, on in _SWITCH_WORDS.items()})


@dataclass(frozen=True, slots=True)
class MonitorSpec:
    """The `[monitor]` section."""

    width_mm: float = _length(540, 200, 1500)
    height_mm: float = _length(325, 120, 1000)
    depth_mm: float = _length(50, 5, 300)
    vesa_mm: Pair = _pair((100, 100), 20, 1000)  # noqa: RUF009
    vesa_offset_mm: float = _length(0, -300, 300)
    vesa_screw: int | None = _choice(None, {f"m{size}": size for size in (4, 5, 6, 8)})

    @property
    def screw_mm(self) -> int:
        """The mounting screws' diameter: as given, or what is usual for holes this far apart."""
        short, long = sorted(self.vesa_mm)
        return self.vesa_screw or (4 if short <= 100 and long <= 200 else 6 if long <= 300 else 8)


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

    type: str = _choice("nut", {"nut": "nut", "snap-in": "snap-in"})
    pitch_mm: float | None = _length(None, 15, 60)
    hand_hole_mm: float | None = _length(None, 12, 60)
    pile_hole_mm: float | None = _length(None, 12, 100)
    pile_rim_mm: float | None = _length(None, 15, 110)
    thread_mm: float | None = _length(None, 5, 80)
    lit: bool = _switch()


@dataclass(frozen=True, slots=True)
class PanelSpec:
    """The `[panels]` section: how each player's panel differs from the usual one."""

    left_handed: tuple[int, ...] = _seats()
    child: tuple[int, ...] = _seats()
    child_hole_mm: float = _length(24, 12, 60)
    child_pitch_mm: float | None = _length(None, 15, 60)


@dataclass(frozen=True, slots=True)
class CoverSpec:
    """The `[cover]` section: the clear covers."""

    screen_mm: float = _length(6, 1, 12)
    panel_mm: float = _length(3, 1, 6)
    kerf_mm: float = _length(0, 0, 6.5)


@dataclass(frozen=True, slots=True)
class CocktailTableSpec:
    """The `[table]` section."""

    height_mm: float = _length(735, 600, 1100)


@dataclass(frozen=True, slots=True)
class WiringSpec:
    """The `[wiring]` section."""

    board: bool = _switch()


@dataclass(frozen=True, slots=True)
class CoinSpec:
    """The `[coin]` section: the coin mechanism, if there is one."""

    mechanism: bool = _switch()
    opening_mm: Pair = _pair((42, 102), 15, 200)  # noqa: RUF009
    bolts_mm: Pair = _pair((52, 112), 15, 220)  # noqa: RUF009
    depth_mm: float = _length(125, 30, 200)


@dataclass(frozen=True, slots=True)
class Spec:
    """A whole spec file. Each field is one TOML section, and hardware/spec.toml describes every key."""

    monitor: MonitorSpec = MonitorSpec()
    sheet: SheetSpec = SheetSpec()
    buttons: ButtonSpec = ButtonSpec()
    cover: CoverSpec = CoverSpec()
    table: CocktailTableSpec = CocktailTableSpec()
    panels: PanelSpec = PanelSpec()
    wiring: WiringSpec = WiringSpec()
    coin: CoinSpec = CoinSpec()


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
    lines = without_typography(text).removesuffix("\x1a").splitlines()
    try:
        table = loads("\n".join(with_value_quoted(line, _text_meant) for line in lines))
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else len(lines)
        twice = str(error).startswith(("Cannot overwrite", "Cannot declare"))
        fix = "It is given twice" if twice else 'Write it like thickness_mm = 17.5 or type = "nut"'
        raise BadInput(f"cannot read line {number}, `{lines[number - 1].strip()[:60]}`. {fix}.") from None
    entries: list[tuple[str, object]] = []
    for section, content in table.items():
        if section.lower() == "version":
            if content not in (*VERSIONS, *map(str, VERSIONS)):
                raise BadInput(
                    f"this Speed Cabinet reads specs up to version {VERSIONS[-1]}, not {content!r:.20}."
                )
        elif isinstance(content, dict):
            entries += [(f"{section}.{name}", raw) for name, raw in content.items()]
        else:
            entries.append((section, content))
    return [(key.lower().replace("-", "_"), raw) for key, raw in entries]


def _text_meant(bare: str) -> str | None:
    """Unlike a setting, a length may have a quote in it: the inch mark of `3/4"` or of `"3/4""`."""
    if any(mark in bare for mark in "=[{"):
        return None
    if bare[0] in "\"'":
        return bare[1:-1] if bare[-1] == bare[0] else None
    return bare


def _value(key: str, definition: Field[Any], raw: object) -> object:
    """A raw value, converted and checked against its field's range or choices."""
    given = f"{key} is {raw!r:.40}"
    if choices := definition.metadata.get("choices"):
        word = re.sub(r"[ _]", "-", str(raw).strip().lower())
        if word not in choices:
            shown = [word for word in choices if word not in _SWITCH_WORDS]
            words = " or ".join(repr(word.upper() if key.endswith("screw") else word) for word in shown)
            raise BadInput(f"{given}, and must be {words or 'true or false'}.")
        return choices[word]

    least, most = definition.metadata["span"]
    is_pair = definition.metadata.get("pair")
    if isinstance(raw, list) and is_pair and len(raw) == 2:
        raw = f"{raw[0]} x {raw[1]}"
    if isinstance(raw, str):
        lengths = read_pair(raw) if is_pair else (read_length(raw),)
    else:
        lengths = (raw, raw) if isinstance(raw, int | float) and not isinstance(raw, bool) else None
    if not lengths or not all(length is not None and least <= length <= most for length in lengths):
        example = 'Give two as "200 x 100"' if is_pair else 'Give another unit as "3/4 in" or "1.8 cm"'
        raise BadInput(f"{given}, and must be a number of millimeters from {least} to {most}. {example}.")
    return lengths if is_pair else lengths[0]
