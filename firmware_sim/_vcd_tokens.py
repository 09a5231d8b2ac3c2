"""Splits a VCD file at white space into tokens, in constant memory however long its lines are."""

import codecs
import io
from collections.abc import Iterator

from cabinet.errors import BadInput

_CHUNK = 1 << 16
_LONGEST_TOKEN = 1 << 20
_PEEK_BYTES = 64  # enough to tell what kind of file it is
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b")


class Tokens:
    """Iterates over a file's tokens. `line` is the line of the latest, for error messages."""

    def __init__(self, file: io.BufferedReader, name: str) -> None:
        self.name = name
        self.line = 1
        start = file.peek(_PEEK_BYTES)[:_PEEK_BYTES]
        if start.startswith(_ARCHIVES):
            raise BadInput(
                f"{name} is compressed, or a sigrok session, and not a VCD file. "
                "Unpack it, or convert it with: sigrok-cli -i FILE.sr -O vcd -o FILE.vcd"
            )
        utf16 = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as PowerShell's > saves it
        if b"\0" in start and not utf16:
            raise BadInput(f"{name} is not a VCD file: it is not text. Export a Value Change Dump.")
        self._text = io.TextIOWrapper(file, "utf-16" if utf16 else "utf-8-sig", errors="replace")
        self._tokens = self._split()

    def __iter__(self) -> Iterator[str]:
        return self._tokens

    def error(self, problem: str) -> BadInput:
        return BadInput(f"{self.name}, line {self.line}: {problem}")

    def cut_off(self, where: str) -> BadInput:
        return self.error(f"the file is cut off {where}. Save or record it again.")

    def until_end(self, keyword: str) -> Iterator[str]:
        """The tokens of the section that `keyword` has just opened, up to its $end."""
        opened = self.line
        for token in self._tokens:
            if token == "$end":
                return
            yield token
        raise self.cut_off(f"inside the {shortened(keyword)} of line {opened}, which has no $end")

    def skip_section(self, keyword: str) -> None:
        for _ in self.until_end(keyword):
            pass

    def _split(self) -> Iterator[str]:
        line, partial = 1, ""
        while chunk := self._text.read(_CHUNK):
            text = partial + chunk
            partial = "" if text[-1].isspace() else text.rsplit(None, 1)[-1]
            rows = text[: len(text) - len(partial)].split("\n")
            for number, row in enumerate(rows, start=line):
                if tokens := row.split():
                    self.line = number
                    yield from tokens
            line += len(rows) - 1
            if len(partial) > _LONGEST_TOKEN:
                self.line = line
                raise self.error("this is not a VCD file: it has a megabyte with no space in it.")
        if partial:
            self.line = line
            yield partial


def shortened(token: str) -> str:
    """Text from the file, cut to fit in a message."""
    return token if len(token) <= 40 else f"{token[:37]}..."
