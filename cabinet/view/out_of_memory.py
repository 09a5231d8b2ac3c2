"""Turns running out of memory, which a very large screen can cause, into an error for a person to read."""

from collections.abc import Iterator
from contextlib import contextmanager

from cabinet.errors import CabinetError
from cabinet.view.render.screen import BYTES_PER_PIXEL, NOT_ENOUGH_MEMORY, Screen


def is_out_of_memory(error: Exception, screen: Screen) -> bool:
    """Whether a lack of memory explains an error.

    SDL often reports one as something else, such as "Unknown pixel format". So after any error of its kind,
    this tries whether there is still room for a screen-sized picture and a copy of it.
    """
    if not isinstance(error, RuntimeError):  # which all of pygame's errors are
        return isinstance(error, MemoryError)
    w, h = screen.size
    try:
        bytes(2 * w * h * BYTES_PER_PIXEL)
    except MemoryError:
        return True
    return "out of memory" in str(error).lower()


@contextmanager
def explain_out_of_memory(screen: Screen) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not is_out_of_memory(error, screen):
            raise
        raise CabinetError(NOT_ENOUGH_MEMORY) from error
