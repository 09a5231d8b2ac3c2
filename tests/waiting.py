"""For tests of real threads and processes, which no virtual clock can drive."""

import time


def until(condition, patience_s=20):
    """Give what `condition` returns as soon as that is true. Running out of patience fails the test."""
    end_s = time.monotonic() + patience_s
    while not (result := condition()):
        assert time.monotonic() < end_s, "waited in vain"
        time.sleep(0.002)
    return result
