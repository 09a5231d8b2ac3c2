"""The text of the settings file: read as people really save and type it, and edited in place."""

import codecs
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from cabinet.errors import BadInput
from cabinet.settings import Settings
from cabinet.settings.build import Values, build
from cabinet.settings.catalog import DEFINITIONS, SECTIONS, BadSetting, Value, brief, find, spelled
from cabinet.settings.values import allowed, parse, written

VERSION = 1

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors and web pages put in place of the characters that TOML wants.
_TYPOGRAPHY = str.maketrans(
    {0x201C: '"', 0x201D: '"', 0x2018: "'", 0x2019: "'", 0xA0: " ", 0x202F: " ", 0xFEFF: None, 0x200B: None}
)
_BARE = re.compile(r"(\s*[\w.-]+\s*=\s*)([\w/][\w/:., -]*|\[[\w, ]+\])(\s*(?:#.*)?)")
_WINDOWS_PORT = re.compile(r'"(\\\\\.\\COM\d+)"', re.IGNORECASE)
_LONGEST_LINE = 2_000


def decode(data: bytes) -> str:
    """A file's text, in whichever encoding an editor chose."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if len(data) > 1 and data[:2].count(0) == 1:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


class SettingsText:
    """One file's settings. Making one checks each value; `settings` checks them together."""

    def __init__(self, text: str, name: str) -> None:
        self._name = name
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._lines = re.split(r"\r\n|\r|\n", text.removesuffix("\x1a"))
        self.values: Values = {}
        table = self._table()
        try:
            self._take(table)
        except BadSetting as error:
            raise self.located(error) from None

    @property
    def text(self) -> str:
        return self._newline.join(self._lines)

    def settings(self) -> Settings:
        try:
            return build(self.values)
        except BadSetting as error:
            raise self.located(error) from None

    def located(self, error: BadSetting) -> BadInput:
        """The same error, with the file and line in front."""
        places = list(self._places())
        for key in error.keys:
            lines = [number for number, found in places if found == key] or [
                number
                for number, found in places
                if key.startswith(f"{found}.") or found.startswith(f"{key}.")
            ]
            if lines and (key in self.values or key == error.keys[-1]):
                return BadInput(f"{self._name}, line {lines[-1]}: {error}")
        return BadInput(f"{self._name}: {error}")

    def edited(self, changes: Mapping[str, Value]) -> "SettingsText":
        """This file with some values changed, and its comments, order and spelling kept."""
        try:
            document: Any = tomlkit.parse("\n".join(self._lines))
            for key, value in changes.items():
                section, name = key.split(".")
                spellings = [found for found in document if spelled(found) == section]
                holder = next((s for s in spellings if name in map(spelled, document[s])), None)
                table = document.setdefault(holder or next(iter(spellings), section), tomlkit.table())
                table[next((k for k in table if spelled(k) == name), name)] = tomlkit.value(written(value))
            result = SettingsText(tomlkit.dumps(document).replace("\n", self._newline), self._name)
        except (ValueError, tomlkit.exceptions.TOMLKitError, BadInput):
            result = self
        if result.values != self.values | dict(changes):
            raise BadInput(
                f"{self._name} is laid out in a way that cannot be edited safely. "
                "Give each section one [heading], with its settings under it."
            )
        return result

    def _table(self) -> dict[str, Any]:
        for number, line in enumerate(self._lines, start=1):
            # No setting is this long, and the parser takes quadratic time over a long dotted key.
            if len(line) > _LONGEST_LINE and not line.lstrip().startswith("#"):
                raise BadInput(f"{self._name}, line {number}: this line is too long to be a setting.")
        try:
            return _loads("\n".join(self._lines))
        except ValueError:
            self._lines = [_mended(line) for line in self._lines]
        try:
            return _loads("\n".join(self._lines))
        except ValueError as error:
            raise self._syntax_error(str(error)) from None

    def _syntax_error(self, complaint: str) -> BadInput:
        cause, _, place = complaint.rpartition(" (at ")
        found = re.match(r"line (\d+)", place)
        number = int(found[1]) if found else len("\n".join(self._lines).rstrip().split("\n"))
        line = self._lines[number - 1].strip()
        if "\0" in line:
            cause, fix = "this is not text", "The file is damaged: restore it, or move it away"
        elif cause.startswith(("Cannot overwrite", "Cannot declare")):
            cause, fix = "this is given twice", "Keep one of the two"
        else:
            cause = brief(cause or complaint)
            cause = cause[:1].lower() + cause[1:]
            fix = 'Write name = value under a [section], with text in "quotes" and comments after #'
        return BadInput(f"{self._name}, line {number}: {cause}, at `{brief(line)}`. {fix}.")

    def _take(self, table: dict[str, Any]) -> None:
        # The version comes first: a newer file is expected to hold keys that we do not know.
        for name in [name for name in table if spelled(name) == "version"]:
            _check_version(table.pop(name))
        for section, content in table.items():
            if isinstance(content, dict) and (content or spelled(section) in SECTIONS):
                pairs = [(f"{section}.{name}", raw) for name, raw in content.items()]
            elif "." in section:
                raise BadSetting(f'Write "{brief(section)}" without its quotes.', spelled(section))
            else:
                pairs = [(section, content)]
            for key, raw in pairs:
                definition = find(key)
                if definition.key in self.values:
                    raise BadSetting(f"{definition.key} is given twice. Keep one of the two.", definition.key)
                self.values[definition.key] = parse(definition, raw)

    def _places(self) -> Iterator[tuple[int, str]]:
        """Each line's number and the key or section that it names. No TOML library keeps these."""
        section = ""
        for number, line in enumerate(self._lines, start=1):
            bare = re.sub(r"[\s\"']", "", line.partition("#")[0])
            if heading := re.fullmatch(r"\[+([^\[\],=]+)\]+", bare):
                section = f"{spelled(heading[1])}."
                yield number, section[:-1]
            elif "=" in bare:
                yield number, section + spelled(bare.partition("=")[0])


def _loads(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("too many nested brackets") from None


def _mended(line: str) -> str:
    """A line with the slips put right that have only one meaning, such as `layout = Cocktail`."""
    if line.lstrip().startswith("#"):
        return line.lstrip("\xa0\u202f")
    line = line.translate(_TYPOGRAPHY)
    if len(line) < 300 and (found := _BARE.fullmatch(line)):
        before, value, after = found[1], found[2].rstrip(), found[3]
        try:
            _loads(f"value = {value}")
        except ValueError:
            return f'{before}"{value}"{found[2][len(value) :]}{after}'
    return _WINDOWS_PORT.sub(r"'\1'", line)


def _check_version(version: object) -> None:
    if version in (VERSION, str(VERSION)):
        return
    if type(version) is int and version > VERSION:
        raise BadSetting(
            f"This file is from a newer Speed Cabinet; this one reads version {VERSION}. "
            "Upgrade, or name another file with --config.",
            "version",
        )
    raise BadSetting(f"version is the file's format, and must be {VERSION}.", "version")


def template(values: Mapping[str, Value]) -> str:
    """A whole file, with each setting under a comment that explains it."""
    lines = ["# Speed Cabinet's settings. After an edit, `speed-cabinet config check` finds any slip."]
    lines += ["", f"version = {VERSION}"]
    for section in SECTIONS:
        lines += ["", f"[{section}]"]
        for definition in (d for d in DEFINITIONS.values() if d.section == section):
            hint = f" ({allowed(definition)})" if definition.choices or definition.about.span else ""
            lines += [f"# {definition.about.meaning}{hint}"]
            lines += [f"{definition.name} = {written(values.get(definition.key, definition.default))}"]
    return "\n".join(lines) + "\n"
