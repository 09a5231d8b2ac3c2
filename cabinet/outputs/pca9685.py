"""The driver of the PCA9685, a chip with 16 PWM outputs that keep running between writes.

Wire its SDA to GPIO2, SCL to GPIO3, VCC to 3.3 V and GND to ground. The registers are those of Linux's
drivers/pwm/pwm-pca9685.c.
"""

import errno
import functools
from collections.abc import Sequence

from cabinet.outputs.i2c import LONGEST_BLOCK, Bus
from cabinet.settings.lamps import LampWiring

CHANNELS = 16

_MODE1, _MODE2, _ALL_CALL_ADDRESS, _FIRST_CHANNEL, _PRESCALE = 0x00, 0x01, 0x05, 0x06, 0xFE
_RESTART, _AUTO_INCREMENT, _SLEEP = 0x80, 0x20, 0x10  # in MODE1
_INVERT, _TOTEM_POLE = 0x10, 0x04  # in MODE2
_FULL = 0x1000  # in a channel's ON or OFF count: always on, or always off
_STEPS, _OSCILLATOR_HZ = 4096, 25_000_000
_CHANNEL_BYTES = 4

# No faster: at 400 Hz, a modeled switch lead that picks up every edge is set aside as chattering.
_PWM_HZ = 200
_DIVIDER = round(_OSCILLATOR_HZ / (_STEPS * _PWM_HZ)) - 1
# A lamp that is wired directly lights when its output is low, and its 5 V must never meet a driven high.
_OUTPUT_MODES: dict[LampWiring, int] = {"direct": _INVERT, "transistors": _TOTEM_POLE}


def is_pca9685(bus: Bus, address: int) -> bool:
    """Whether the chip at this address looks like one. It has no id, but we never change this register."""
    return bus.read_byte_data(address, _ALL_CALL_ADDRESS) == 0xE0


class Pca9685:
    """Each method may raise OSError. After that the chip's state is unknown, so make a new driver."""

    def __init__(self, bus: Bus, address: int, wiring: LampWiring) -> None:
        self._bus, self._address = bus, address
        self._set_up = {_PRESCALE: _DIVIDER, _MODE2: _OUTPUT_MODES[wiring], _MODE1: _AUTO_INCREMENT}
        self._written: list[bytes | None] = [None] * CHANNELS
        bus.write_byte_data(address, _MODE1, _SLEEP)  # the prescaler can be written only during sleep
        for register, value in self._set_up.items():
            bus.write_byte_data(address, register, value)
        self.check()  # at 100 kHz this also outlasts the 500 µs that the oscillator needs in order to start

    def check(self) -> None:
        """Raise OSError unless the chip is there and set up. One that has lost power comes back asleep."""
        for register, value in self._set_up.items():
            ignored = _RESTART if register == _MODE1 else 0
            if self._bus.read_byte_data(self._address, register) & ~ignored != value:
                raise OSError(errno.EIO, "The chip has lost its set-up")

    def show(self, levels: Sequence[float]) -> None:
        """Set each channel's brightness, from 0 to 1. Only what has changed is written."""
        wanted = [_channel_registers(channel, level) for channel, level in enumerate(levels)]
        changed = [channel for channel in range(CHANNELS) if wanted[channel] != self._written[channel]]
        while changed:
            first = changed[0]
            last = max(channel for channel in changed if channel < first + LONGEST_BLOCK // _CHANNEL_BYTES)
            block = wanted[first : last + 1]
            register = _FIRST_CHANNEL + first * _CHANNEL_BYTES
            self._bus.write_i2c_block_data(self._address, register, list(b"".join(block)))
            self._written[first : last + 1] = block
            changed = [channel for channel in changed if channel > last]


@functools.lru_cache(maxsize=CHANNELS * 101)  # the lamps' levels come in hundredths
def _channel_registers(channel: int, level: float) -> bytes:
    """The counts at which the output turns on and off."""
    duty = round(level * level * _STEPS)  # the eye sees a quarter of the light as about half as bright
    if duty <= 0:
        on, off = 0, _FULL
    elif duty >= _STEPS:
        on, off = _FULL, 0
    else:
        on = channel * _STEPS // CHANNELS  # staggered, so that the lamps' currents do not all switch at once
        off = (on + duty) % _STEPS
    return on.to_bytes(2, "little") + off.to_bytes(2, "little")
