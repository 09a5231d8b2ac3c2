"""Forgives the slips in a TOML file that a person has typed: curly quotes, and text with no quotes."""

import re
import tomllib
from collections.abc import Callable
from typing import Any

from cabinet.settings.values import as_toml

# What word processors and web pages put in place of the characters that TOML wants.
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u201e\u2018\u2019\xa0\u202f\u2212", '"""\'\'  -', "\ufeff\u200b")
_ASSIGNMENT = re.compile(r"(\s*[\w.-]+\s*=\s*)([^#\s](?:[^#]*[^#\s])?)(\s*(?:#.*)?)")
_LONGEST_CORRECTED_LINE = 300


def loads(text: str) -> dict[str, Any]:
    """As `tomllib.loads`, but all that it raises is ValueError."""
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("too many nested brackets") from None


def is_toml(text: str) -> bool:
    try:
        loads(text)
    except ValueError:
        return False
    return True


def without_typography(text: str) -> str:
    return text.translate(_TYPOGRAPHY)


def with_value_quoted(line: str, text_meant: Callable[[str], str | None]) -> str:
    """The line, with its value put in quotes if TOML cannot read it bare, as in `layout = Cocktail`.

    `text_meant` is given that value. It returns None if the meaning is not clear, and the line is then kept.
    """
    found = _ASSIGNMENT.fullmatch(line) if len(line) < _LONGEST_CORRECTED_LINE else None
    if not found or is_toml(f"value = {found[2]}") or (text := text_meant(found[2])) is None:
        return line
    return f"{found[1]}{as_toml(text)}{found[3]}"
