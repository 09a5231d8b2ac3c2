"""A model of how Linux reports GPIO edges. The steps follow Linux's source, but their times are assumed.

An edge sets its line's flag. The interrupt handler serves the flagged lines, lowest pin first: it clears the
flag, notes the time, and wakes the line's thread. That thread reads the level, and reports it with the
latest time noted. So several edges can come as one event, which has the date of the last.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from cabinet.inputs.edges import Edge, edges_for_interrupt

# Ranges, from least to most.
_INTERRUPT_DELAY_US = (2, 4)  # from an edge until the handler serves its first line
_THREAD_DELAY_US = (5, 30)  # from waking a thread until it reads the level
_SERVING_US = 4  # for each line
# A closure that lasts longer than this is sure to be read as one, if only one other line is busy.
# That line may be served twice first.
ALWAYS_SEEN_US = _INTERRUPT_DELAY_US[1] + 2 * _SERVING_US + _THREAD_DELAY_US[1]


def as_reported(changes_us: Mapping[int, Sequence[int]], random: Random) -> Iterator[Edge]:
    """The edges that the gpiod backend would give. Each pin starts open, and changes at the times given."""
    for pin, noted_us in _times_noted(changes_us, random).items():
        served, was_closed = 0, False
        while served < len(noted_us):
            read_us = noted_us[served] + random.randint(*_THREAD_DELAY_US)
            served = bisect_right(noted_us, read_us)
            closed = bisect_right(changes_us[pin], read_us) % 2 == 1
            yield from edges_for_interrupt(Edge(noted_us[served - 1], pin, closed), was_closed)
            was_closed = closed


def _times_noted(changes_us: Mapping[int, Sequence[int]], random: Random) -> dict[int, list[int]]:
    """When the handler served each line."""
    noted_us: dict[int, list[int]] = {pin: [] for pin in changes_us}
    flagged_us = {pin: times_us[0] for pin, times_us in changes_us.items() if times_us}
    now_us = 0
    while flagged_us:
        now_us = max(now_us, min(flagged_us.values())) + random.randint(*_INTERRUPT_DELAY_US)
        for pin in sorted(pin for pin, t_us in flagged_us.items() if t_us <= now_us):
            noted_us[pin].append(now_us)
            del flagged_us[pin]
            if (seen := bisect_right(changes_us[pin], now_us)) < len(changes_us[pin]):
                flagged_us[pin] = changes_us[pin][seen]
            now_us += _SERVING_US
    return noted_us
