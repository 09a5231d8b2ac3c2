"""Keeps Python's full garbage collections, which take longer than a frame's own work, out of busy frames."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Both count the partial collections since the last full one.
_DUE_AFTER = 10
_OVERDUE_AFTER = 500  # Python then collects by itself, whatever is going on


@contextmanager
def full_collections_put_off() -> Iterator[None]:
    """Inside the block, call `collect_if_due` whenever a short stall would not be seen."""
    before = gc.get_threshold()
    gc.set_threshold(*before[:2], _OVERDUE_AFTER)
    gc.freeze()  # what exists by now lasts, and a collection that walked it all would cost a frame
    try:
        yield
    finally:
        gc.unfreeze()
        gc.set_threshold(*before)


def collect_if_due() -> bool:
    """True if it did collect."""
    is_due = gc.get_count()[2] >= _DUE_AFTER
    if is_due:
        gc.collect()
    return is_due
