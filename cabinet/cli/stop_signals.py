"""What SIGTERM and SIGHUP do to a command.

Either one raises `Stopped`, so that every `with` block cleans up. For a command that had work to finish,
that is a failure. Inside `runs_until_stopped`, it is the normal way to end.
"""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

# Windows has no SIGHUP.
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

# An exception is dropped if it is raised in a finalizer, or in Python code that pygame has called. So
# `Stopped` is raised again at this interval, until it has been caught.
_RETRY_SECONDS = 0.2


class Stopped(BaseException):
    """A stop signal arrived. Like KeyboardInterrupt, it passes through `except Exception`."""

    def __init__(self, number: int) -> None:
        super().__init__(f"Stopped by {signal.Signals(number).name} before the command had finished.")
        self.exit_status = 128 + number  # as a shell reports a command that the signal killed


def _on_signal(number: int, _frame: FrameType | None) -> None:
    # A closing terminal can send SIGHUP twice, and the second must not interrupt the saving of records.
    if _is_cleaning_up():
        return
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, lambda *_: _on_signal(number, None))
        signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS, _RETRY_SECONDS)
    raise Stopped(number)


def _is_cleaning_up() -> bool:
    """Whether the running code is an `__exit__`, `finally` or `except` that `Stopped` is passing through."""
    error = sys.exception()
    while error is not None and not isinstance(error, Stopped):
        error = error.__context__
    return error is not None


def _ignore_further_signals() -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, 0)
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _report_unless_stopped(unraisable: "sys.UnraisableHookArgs") -> None:
    if not isinstance(unraisable.exc_value, Stopped):
        sys.__unraisablehook__(unraisable)


@contextmanager
def stop_signals_raise() -> Iterator[None]:
    """Make the stop signals raise `Stopped` in this block. After it they are ignored, so exit soon."""
    sys.unraisablehook = _report_unless_stopped
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as SIGHUP is under `nohup`
            signal.signal(number, _on_signal)
    try:
        yield
    finally:
        _ignore_further_signals()


@contextmanager
def runs_until_stopped() -> Iterator[None]:
    """For work that has no end of its own: a stop signal leaves the block as if it had finished."""
    try:
        yield
    except Stopped:
        _ignore_further_signals()
