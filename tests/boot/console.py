"""A laptop on the other end of the UART, speaking as docs/commands.md tells a script to."""

import json
import time

from tests.boot.machine import PATIENCE_S


class Console:
    def __init__(self, machine):
        self._uart = machine.uart
        self.events = []

    def type(self, line, until):
        """As a person would, before `json on`. Gives all that comes back, up to a line with these words."""
        self._uart.send(f"\x03{line}\r")
        lines = [self._uart.next(60)]
        while until not in lines[-1]:
            lines.append(self._uart.next(60))
        return "\n".join(lines)

    def connect(self):
        """Keeps knocking, since the game may not be up yet."""
        deadline = time.monotonic() + PATIENCE_S
        while True:
            self._uart.send("\x03json on\r")
            try:
                self._answer("json", 5)
                return self
            except TimeoutError:
                assert time.monotonic() < deadline, "The console never answered."

    def ask(self, line):
        self._uart.send(f"{line}\r")
        answer = self._answer(line.split()[0], 120)
        assert answer["ok"], answer
        return answer["result"]

    def wait_for_events(self, count):
        while len(self.events) < count:
            self.events.append(json.loads(self._uart.next(PATIENCE_S)))

    def _answer(self, command, timeout_s):
        deadline = time.monotonic() + timeout_s
        while True:
            line = self._uart.next(deadline - time.monotonic())
            message = json.loads(line) if line.startswith("{") else {}
            if "event" in message:
                self.events.append(message)
            elif message.get("command") == command:
                return message
