import signal
import sys

import pytest

from cabinet.system.console.client import run_terminal


class Wire:
    def __init__(self, on_first_read):
        self.sent, self._reads = b"", [on_first_read]

    def write(self, data):
        self.sent += data
        return len(data)

    def read(self):
        if not self._reads:
            raise OSError("unplugged")
        self._reads.pop()()
        return b""


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere Ctrl-C is a key like any other, in raw mode")
def test_on_windows_ctrl_c_goes_to_the_cabinet():
    wire, handler = Wire(lambda: signal.raise_signal(signal.SIGINT)), signal.getsignal(signal.SIGINT)
    with pytest.raises(OSError, match="unplugged"):
        run_terminal(wire)
    assert wire.sent == b"\x03\x03"  # the first asks for a prompt
    assert signal.getsignal(signal.SIGINT) is handler
