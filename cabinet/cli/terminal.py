"""Words for the person at the terminal."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def plain(text: str) -> str:
    """Spell out control characters, so that a file's contents cannot drive the terminal."""
    return "".join(c if c == "\n" or c.isprintable() else ascii(c)[1:-1] for c in text)


def say(message: str) -> None:
    """Write to stderr, which leaves stdout to a command's own result."""
    print(plain(message), file=sys.stderr)


class _TerminalHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(self.format(record))


@contextmanager
def log_to_terminal() -> Iterator[None]:
    """Send logged warnings and errors to stderr, which under systemd is the journal."""
    handler = _TerminalHandler()
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
