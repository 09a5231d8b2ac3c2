"""Edits to the Pi's two boot files. Each can be undone without losing what the owner has changed since."""

import re
from collections.abc import Collection
from dataclasses import dataclass

NO_BLANKING = "consoleblank=0"
_BEGIN = "# speed-cabinet: begin"
_END = "# speed-cabinet: end"
_BLOCK = re.compile(rf"^{_BEGIN}\r?\n(?:.*\n)*?{_END}(?:\r?\n|\Z)", re.MULTILINE)
_WORD = re.compile(r'(?:"[^"]*"|[^ \t])+')  # the kernel lets quotes hold spaces


@dataclass(frozen=True, slots=True)
class Uart:
    """What it takes to have a serial port to ourselves."""

    names: tuple[str, ...] = ()  # what the kernel's login console may call it
    switch: str | None = None  # the line of config.txt that turns it on
    warning: str | None = None


def uart_for(port: str, *, pi_5: bool) -> Uart:
    name = port.removeprefix("/dev/")
    if not re.fullmatch(r"/dev/(serial0|tty[A-Z]\w+)", port, re.ASCII):
        return Uart()
    if pi_5 and name == "ttyAMA0":
        return Uart(("serial0", "ttyAMA0"), "dtparam=uart0=on")
    if pi_5 and name in ("serial0", "ttyAMA10"):
        warning = f"On a Pi 5, {port} is the debug connector. Header pins 8 and 10 are /dev/ttyAMA0."
        return Uart(("serial0", "ttyAMA10"), None, warning)
    if name == "ttyAMA0":
        warning = f"Before the Pi 5, {port} is usually Bluetooth's. Header pins 8 and 10 are /dev/serial0."
        return Uart(("serial0", "ttyAMA0"), "enable_uart=1", warning)
    if name in ("serial0", "ttyS0") and not pi_5:
        return Uart(("serial0", "ttyS0", "ttyAMA0"), "enable_uart=1")
    return Uart((name,))


def config_with(text: str, switch: str | None) -> str:
    """config.txt with our block holding this line, or with no block."""
    newline = "\r\n" if "\r\n" in text else "\n"
    # Without [all], the line would fall under whichever model's section comes last.
    block = newline.join([_BEGIN, "[all]", switch, _END, ""]) if switch else ""
    if _BLOCK.search(text):
        return _BLOCK.sub(lambda _: block, text)
    return text + (newline if block and text and not text.endswith("\n") else "") + block


@dataclass(frozen=True, slots=True)
class CmdlineEdit:
    """What was done to cmdline.txt, which has no comments to mark it with."""

    removed: tuple[tuple[int, str], ...] = ()  # each word, and where it stood
    added: tuple[str, ...] = ()


def is_login_on(word: str, names: Collection[str]) -> bool:
    key, _, value = word.partition("=")
    return key == "console" and value.partition(",")[0] in names


def edit_cmdline(text: str, names: Collection[str]) -> tuple[str, CmdlineEdit]:
    """Turn blanking off, and take the kernel's console off the ports with these names."""
    words, rest = _split(text)
    removed = tuple(
        (place, word)
        for place, word in enumerate(words)
        if is_login_on(word, names) or (word.startswith("consoleblank=") and word != NO_BLANKING)
    )
    added = () if NO_BLANKING in words else (NO_BLANKING,)
    kept = [word for place, word in enumerate(words) if (place, word) not in removed]
    return " ".join([*kept, *added]) + rest, CmdlineEdit(removed, added)


def restore_cmdline(text: str, edit: CmdlineEdit) -> str:
    if edit == CmdlineEdit():
        return text
    words, rest = _split(text)
    words = [word for word in words if word not in edit.added]
    for place, word in edit.removed:
        if word not in words:
            words.insert(place, word)
    return " ".join(words) + rest


def _split(text: str) -> tuple[list[str], str]:
    """The words of the first line, which is the only one that counts, and all that follows it."""
    line = re.split(r"[\r\n]", text, maxsplit=1)[0]
    return _WORD.findall(line), text[len(line) :]
