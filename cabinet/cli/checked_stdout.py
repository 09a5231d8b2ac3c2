"""Turns every failure to write to stdout into one error, whichever command or library was printing."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from cabinet.errors import CabinetError
from cabinet.storage.disk import reason


class StdoutError(CabinetError):
    """Not an OSError, so that no command mistakes it for a failure of its own file or port."""

    def __init__(self, cause: str, fix: str = "Send it somewhere else.") -> None:
        super().__init__(f"Cannot write the output: {cause}. {fix}")


class _CheckedStream:
    """Stands in for stdout, or for its binary buffer. `stream` is None if stdout is closed."""

    def __init__(self, stream: IO[Any] | None) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._stream, name)
        return _CheckedStream(value) if name == "buffer" else value

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def write(self, data: str | bytes) -> int:
        if self._stream is None:
            raise StdoutError("stdout is closed")
        with _as_stdout_error():
            return self._stream.write(data)

    def flush(self) -> None:
        if self._stream is not None:
            with _as_stdout_error():
                self._stream.flush()


@contextmanager
def _as_stdout_error() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader, such as `head`, has all that it wants, so there is nothing to report
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its error for a pipe with no reader
            raise BrokenPipeError from None
        raise StdoutError(reason(error)) from None
    except UnicodeEncodeError as error:
        cause = f"{error.encoding} has no character {error.object[error.start]!a}"
        raise StdoutError(cause, "Set PYTHONIOENCODING=utf-8.") from None


@contextmanager
def checked_stdout() -> Iterator[None]:
    """In this block, a failed write to stdout raises StdoutError. Flush before leaving it.

    Whatever is still unwritten at the end is dropped. Otherwise Python would try to write it at exit, and
    either print a second error or wait for a reader that has stalled.
    """
    real = sys.stdout
    sys.stdout = _CheckedStream(real)
    try:
        yield
    finally:
        sys.stdout = real
        discard_output(real)


def write_utf8_on_windows() -> None:
    """Otherwise output to a file or a pipe there is in a code page, which lacks most characters."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def discard_output(stream: IO[Any] | None) -> None:
    """Point a stream at the null device, which takes all that it still holds or is given later."""
    if stream is not None:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
