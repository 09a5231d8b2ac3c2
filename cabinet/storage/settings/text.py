"""Parses and edits the text of a settings file. It accepts any common encoding, and small mistakes."""

import codecs
import re
from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from cabinet.errors import BadInput
from cabinet.escaping import brief
from cabinet.settings import Settings
from cabinet.settings.build import Values, build
from cabinet.settings.catalog import DEFINITIONS, SECTIONS, BadSetting, Value, find, normalized
from cabinet.settings.values import as_toml_lines, describe_allowed, parse
from cabinet.storage.typed_toml import is_toml, loads, with_value_quoted, without_typography

VERSION = 1

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A word, a path, a price or a list of words. With "=" or ";" in it, it may be two settings or have a comment.
_PLAIN_TEXT = re.compile(r"""[^"'=;\[{«\0-\x1f][^"'=;\0-\x1f]*|\[[\w, -]+\]""")
_WINDOWS_PORT = re.compile(r'"(\\\\\.\\COM\d+)"', re.IGNORECASE)
_LONGEST_LINE = 2_000


def decode(data: bytes) -> str:
    """A file's text, in whichever encoding an editor chose."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if len(data) > 1 and data[:2].count(0) == 1:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


class SettingsText:
    """One settings file's text and `values`.

    The constructor checks each value alone, and `settings` checks them against each other.
    """

    def __init__(self, text: str, name: str) -> None:
        self._name = name
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._lines = re.split(r"\r\n|\r|\n", text.removesuffix("\x1a"))
        self.values: Values = {}
        table = self._parse_toml()
        try:
            self._read_values(table)
        except BadSetting as error:
            raise self.with_line_number(error) from None

    @property
    def text(self) -> str:
        return self._newline.join(self._lines)

    def settings(self) -> Settings:
        try:
            return build(self.values)
        except BadSetting as error:
            raise self.with_line_number(error) from None

    def with_line_number(self, error: BadSetting) -> BadInput:
        """The same error, with the file and line in front."""
        keys_by_line = list(self._keys_by_line())
        for key in error.keys:
            lines = [number for number, found in keys_by_line if found == key] or [
                number
                for number, found in keys_by_line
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
                spellings = [found for found in document if normalized(found) == section]
                holder = next((s for s in spellings if name in map(normalized, document[s])), None)
                table = document.setdefault(holder or next(iter(spellings), section), tomlkit.table())
                table[next((k for k in table if normalized(k) == name), name)] = tomlkit.value(
                    as_toml_lines(value)
                )
            result = SettingsText(tomlkit.dumps(document).replace("\n", self._newline), self._name)
        except (ValueError, tomlkit.exceptions.TOMLKitError, BadInput):
            result = self
        if result.values != self.values | dict(changes):
            raise BadInput(
                f"{self._name} is laid out in a way that cannot be edited safely. "
                "Give each section one [heading], with its settings under it."
            )
        return result

    def _parse_toml(self) -> dict[str, Any]:
        """Parse the text. If that fails, correct the small mistakes in each line and try again."""
        for number, line in enumerate(self._lines, start=1):
            # No setting is this long, and the parser takes quadratic time over a long dotted key.
            if len(line) > _LONGEST_LINE and not line.lstrip().startswith("#"):
                raise BadInput(f"{self._name}, line {number}: this line is too long to be a setting.")
        try:
            return loads("\n".join(self._lines))
        except ValueError:
            self._lines = [_corrected(line) for line in self._lines]
        try:
            return loads("\n".join(self._lines))
        except ValueError as error:
            raise self._syntax_error(str(error)) from None

    def _syntax_error(self, message: str) -> BadInput:
        cause, _, place = message.rpartition(" (at ")
        found = re.match(r"line (\d+)", place)
        number = int(found[1]) if found else len("\n".join(self._lines).rstrip().split("\n"))
        line = self._lines[number - 1].strip()
        if "\0" in line:
            cause, fix = "this is not text", "The file is damaged: restore it, or move it away"
        elif cause.startswith(("Cannot overwrite", "Cannot declare")):
            cause, fix = "this is given twice", "Keep one of the two"
        else:
            cause = brief(cause or message)
            cause = cause[:1].lower() + cause[1:]
            fix = 'Write name = value under a [section], with text in "quotes" and comments after #'
        return BadInput(f"{self._name}, line {number}: {cause}, at `{brief(line)}`. {fix}.")

    def _read_values(self, table: dict[str, Any]) -> None:
        # The version comes first: a newer file is expected to hold keys that we do not know.
        for name in [name for name in table if normalized(name) == "version"]:
            _check_version(table.pop(name))
        for section, content in table.items():
            if isinstance(content, dict) and (content or normalized(section) in SECTIONS):
                pairs = [(f"{section}.{name}", raw) for name, raw in content.items()]
            elif "." in section:
                raise BadSetting(f'Write "{brief(section)}" without its quotes.', normalized(section))
            else:
                pairs = [(section, content)]
            for key, raw in pairs:
                definition = find(key)
                if definition.key in self.values:
                    raise BadSetting(f"{definition.key} is given twice. Keep one of the two.", definition.key)
                self.values[definition.key] = parse(definition, raw, stored=True)

    def _keys_by_line(self) -> Iterator[tuple[int, str]]:
        """Each line's number and the key or section on it. The TOML libraries do not report line numbers."""
        section = ""
        for number, line in enumerate(self._lines, start=1):
            bare = re.sub(r"[\s\"']", "", line.partition("#")[0])
            if heading := re.fullmatch(r"\[+([^\[\],=]+)\]+", bare):
                section = f"{normalized(heading[1])}."
                yield number, section[:-1]
            elif "=" in bare:
                yield number, section + normalized(bare.partition("=")[0])


def _corrected(line: str) -> str:
    """A line with its unambiguous mistakes fixed, such as the missing quotes in `layout = Cocktail`."""
    if line.lstrip().startswith("#"):
        return line.lstrip("\xa0\u202f")
    if is_toml(line):  # so its curly quotes are part of its text
        return line
    line = with_value_quoted(
        without_typography(line), lambda bare: bare if _PLAIN_TEXT.fullmatch(bare) else None
    )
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
            is_limited = definition.choices or definition.item_choices or definition.about.span
            hint = f" ({describe_allowed(definition)})" if is_limited else ""
            lines += [f"# {definition.about.meaning}{hint}"]
            lines += [f"{definition.name} = {as_toml_lines(values.get(definition.key, definition.default))}"]
    return "\n".join(lines) + "\n"
