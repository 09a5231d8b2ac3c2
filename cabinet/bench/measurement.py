"""One measured figure, as `bench` prints it."""

from typing import NamedTuple


class Measurement(NamedTuple):
    name: str
    value: float
    unit: str
    limit: float | None = None  # the most that the value should be

    @property
    def passes(self) -> bool:
        return self.limit is None or self.value <= self.limit
