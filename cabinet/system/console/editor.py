"""Line editing for a serial terminal. It draws with backspaces and spaces alone, which every terminal has."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import takewhile

LONGEST_LINE = 200
_LONGEST_ESCAPE = 16
_ESCAPE = "\x1b"

# Each terminal's ways of sending a key, as the control character that does the same.
_KEYS = {
    **dict.fromkeys(("[A", "OA"), "\x10"),  # up
    **dict.fromkeys(("[B", "OB"), "\x0e"),  # down
    **dict.fromkeys(("[C", "OC"), "\x06"),  # right
    **dict.fromkeys(("[D", "OD"), "\x02"),  # left
    **dict.fromkeys(("[H", "OH", "[1~", "[7~"), "\x01"),  # home
    **dict.fromkeys(("[F", "OF", "[4~", "[8~"), "\x05"),  # end
    "[3~": "\x04",  # delete
}


class LineEditor:
    """`words` gives the words that may follow the start of a line, for the Tab key."""

    def __init__(self, words: Callable[[str], Iterable[str]]) -> None:
        self._words = words
        self._history: deque[str] = deque(maxlen=20)
        self.clear()

    def clear(self) -> None:
        self.line = ""
        self.overflowed = False  # keys were dropped, so the line is not what was sent
        self._cursor = 0
        self._escape: str | None = None
        self._skipping = False
        self._lines_back = 0

    def skip(self, character: str) -> None:
        """Ignore the key that starts with this character, however many more it sends."""
        self._key(character)
        self._skipping = True

    def finish(self) -> str:
        """Take the line, and start a new one."""
        line = self.line.strip()
        if line and not self.overflowed and (not self._history or self._history[-1] != line):
            self._history.append(line)
        self.clear()
        return line

    def press(self, character: str) -> str:
        """Take one character, and give what to send back for the screen to show the line."""
        key = self._key(character)
        before, cursor = self.line, self._cursor
        self._edit(key)
        if self.line == before:
            return "\b" * (cursor - self._cursor) + self.line[cursor : self._cursor]
        same = min(cursor, self._cursor, len(_shared_start([before, self.line])))
        padded = self.line.ljust(len(before))
        return "\b" * (cursor - same) + padded[same:] + "\b" * (len(padded) - self._cursor)

    def _key(self, character: str) -> str:
        """Gather an escape sequence into one key. Gives "" in the middle of one."""
        escape, self._escape = self._escape, None
        self._skipping &= escape is not None and character != _ESCAPE
        if character == _ESCAPE:
            self._escape = ""
            return ""
        if escape is None or not " " <= character <= "~" or (not escape and character not in "[O"):
            return character
        sequence = escape + character
        if (not escape or character < "@") and len(sequence) < _LONGEST_ESCAPE:
            self._escape = sequence
        return "" if self._skipping else _KEYS.get(sequence, "")

    def _edit(self, key: str) -> None:
        left, right = self.line[: self._cursor], self.line[self._cursor :]
        match key:
            case "\b" | "\x7f":
                left = left[:-1]
            case "\x04":
                right = right[1:]
            case "\x15":  # Ctrl-U
                left = ""
                self.overflowed = self.overflowed and bool(right)
            case "\x0b":  # Ctrl-K
                right = ""
            case "\x17":  # Ctrl-W
                left = left[: left.rstrip().rfind(" ") + 1]
            case "\x02":
                left, right = left[:-1], left[-1:] + right
            case "\x06":
                left, right = left + right[:1], right[1:]
            case "\x01":
                left, right = "", self.line
            case "\x05":
                left, right = self.line, ""
            case "\x10" | "\x0e":
                back = self._lines_back + (1 if key == "\x10" else -1)
                if 0 <= back <= len(self._history):
                    self._lines_back = back
                    left, right = self._history[-back] if back else "", ""
            case "\t":
                left += self._completion(left)
            case _ if key >= " ":
                # Noise must spoil a line: dropping it could leave another, valid command.
                left += key if key.isascii() else "?"
        if len(left) + len(right) > LONGEST_LINE:
            self.overflowed = True
        else:
            self.line, self._cursor = left + right, len(left)

    def _completion(self, left: str) -> str:
        start, _, part = left.rpartition(" ")
        return _shared_start([w for w in self._words(start) if w.startswith(part)])[len(part) :]


def _shared_start(texts: Iterable[str]) -> str:
    columns = zip(*texts, strict=False)
    return "".join(column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns))
