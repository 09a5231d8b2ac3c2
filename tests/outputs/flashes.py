"""Counts flashes in a record of one lamp, in its own way and not the limit's."""

from bisect import bisect_right
from itertools import groupby, pairwise


def most_flashes_in_a_second(samples):
    """`samples` are (t_us, level). A rise or a fall of any size, even a part of one, is half a flash."""
    moves = [(t_us, level > before) for (_, before), (t_us, level) in pairwise(samples) if level != before]
    times = [t_us for t_us, _ in moves]
    windows = (moves[first : bisect_right(times, t_us + 1_000_000)] for first, t_us in enumerate(times))
    return max((len(list(groupby(rising for _, rising in window))) / 2 for window in windows), default=0)
