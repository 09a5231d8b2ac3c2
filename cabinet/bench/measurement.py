"""One measured figure, as `bench` prints it."""

from typing import NamedTuple


class Measurement(NamedTuple):
    """A named figure. It passes if it has no limit, or is at most its limit."""

    name: str
    value: float
    unit: str
    limit: float | None = None  # the most that the value should be

    @property
    def passes(self) -> bool:
        return self.limit is None or self.value <= self.limit
