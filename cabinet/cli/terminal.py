"""Words for the person at the terminal."""

import sys


def plain(text: str) -> str:
    """Spell out control characters, so that a file's contents cannot drive the terminal."""
    return "".join(c if c == "\n" or c.isprintable() else ascii(c)[1:-1] for c in text)


def say(message: str) -> None:
    """Write to stderr, which leaves stdout to a command's own result."""
    print(plain(message), file=sys.stderr)
