"""What the set-up does to the running machine, apart from files. The tests put a model in its place."""

import collections
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from cabinet.system import game_user
from cabinet.system.os_files import Account

_ENVIRONMENT = {
    "PATH": "/usr/sbin:/usr/bin:/sbin:/bin",
    "LC_ALL": "C.UTF-8",
    "DEBIAN_FRONTEND": "noninteractive",
    "PIP_CONFIG_FILE": os.devnull,  # pip must use the card's wheels, and no others
}
_LINES_KEPT = 6


@dataclass(frozen=True, slots=True)
class Outcome:
    succeeded: bool
    output: str  # the last few lines


class Pi:
    def run(self, *command: str, on_line: Callable[[str], None] | None = None) -> Outcome:
        """Run a command. `on_line` is given each line of its output, which then goes to the journal too."""
        lines: collections.deque[str] = collections.deque(maxlen=_LINES_KEPT)
        try:
            with subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=_ENVIRONMENT,
                encoding="utf-8",
                errors="replace",
            ) as process:
                for line in filter(None, map(str.strip, process.stdout or ())):
                    lines.append(line)
                    if on_line:
                        print(line, flush=True)
                        on_line(line)
        except OSError as error:
            return Outcome(False, str(error))
        return Outcome(process.returncode == 0, "\n".join(lines))

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def sync(self) -> None:
        """Put all that has been written on the card, so that a power cut cannot take it back."""
        if sys.platform != "win32":
            os.sync()

    def as_user(self, account: Account) -> AbstractContextManager[None]:
        """Give up root while in the game's own folders, so that a link there cannot lead root elsewhere."""
        return game_user.as_user(account)
