"""How a setting is declared. Its type and its choices are its annotation."""

from dataclasses import field
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class About(NamedTuple):
    meaning: str
    span: tuple[int, int] | None = None  # the least and the most that a number may be
    step: int = 1  # how far one press in the service menu moves a number
    pattern: str | None = None  # a regular expression that text must match, whole


def setting(
    default: T,
    meaning: str,
    *,
    span: tuple[int, int] | None = None,
    step: int = 1,
    pattern: str | None = None,
) -> T:
    """Declare a dataclass field as a setting."""
    return field(default=default, metadata={"about": About(meaning, span, step, pattern)})
