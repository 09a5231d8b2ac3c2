"""A socket to QEMU that carries lines: its monitor, the guest's agent, or the UART."""

import queue
import socket
import threading


class Closed(Exception):
    """The machine has gone off."""


class Lines:
    """A thread reads all the time, since a full socket would hold the guest up."""

    def __init__(self):
        self._ours, self.theirs = socket.socketpair()
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def chardev(self, name, log=None):
        """QEMU's options for its end."""
        logging = f",logappend=on,logfile={str(log).replace(',', ',,')}" if log else ""
        return ["-chardev", f"socket,id={name},fd={self.theirs.fileno()}{logging}"]

    def send(self, text):
        try:
            self._ours.sendall(text.encode())
        except OSError as error:
            raise Closed from error

    def next(self, timeout_s):
        try:
            line = self._lines.get(timeout=max(timeout_s, 0))
        except queue.Empty:
            raise TimeoutError(f"No answer in {timeout_s:.0f} s.") from None
        if line is None:
            self._lines.put(None)
            raise Closed
        return line

    def _read(self):
        try:
            with self._ours, self._ours.makefile("rb") as file:
                for line in file:
                    self._lines.put(line.decode(errors="replace").rstrip("\r\n"))
        except OSError:
            pass  # QEMU was killed with our words unread
        self._lines.put(None)
