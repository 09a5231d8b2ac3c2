"""A PCA9685 at its registers, and a board that has one with a lamp on each output.

It shares no constant with the driver, so that a wrong one there shows as a wrong lamp here.
"""

import errno
import math
import threading
from collections.abc import Sequence

from cabinet.settings.lamps import LampWiring

_MODE1, _MODE2, _LED0, _LAST_LED_REGISTER, _ALL_LED, _PRESCALE = 0, 1, 6, 69, 250, 254
_RESTART, _AI, _SLEEP = 1 << 7, 1 << 5, 1 << 4
_INVRT, _OUTDRV = 1 << 4, 1 << 2
_FULL_BIT, _COUNTS = 1 << 12, 4096
_POWER_UP = bytes([0x11, 0x04, 0xE2, 0xE4, 0xE8, 0xE0, *[0, 0, 0, 0x10] * 16, *[0] * 184, 0x1E, 0])


class LampChip:
    """Left out: the OE pin, an external clock, the group addresses, and the oscillator's time to start."""

    def __init__(self) -> None:
        self.registers = bytearray(_POWER_UP)

    def write(self, register: int, data: Sequence[int]) -> None:
        """One transfer. Without auto-increment, every byte goes to the same register."""
        for byte in data:
            self._store(register, byte)
            if self.registers[_MODE1] & _AI:
                register = 0 if register in (_LAST_LED_REGISTER, _PRESCALE) else register + 1

    @property
    def pwm_hz(self) -> float:
        return 25e6 / _COUNTS / (self.registers[_PRESCALE] + 1)

    def share_low(self, output: int) -> float:
        """The share of the time for which an output sinks current."""
        on = 0 if self.registers[_MODE1] & (_SLEEP | _RESTART) else self._duty(output)
        return on if self.registers[_MODE2] & _INVRT else 1 - on

    def share_high(self, output: int) -> float:
        """The share of the time for which an output sources current. An open drain never does."""
        return 1 - self.share_low(output) if self.registers[_MODE2] & _OUTDRV else 0

    def _duty(self, output: int) -> float:
        on_l, on_h, off_l, off_h = self.registers[_LED0 + 4 * output : _LED0 + 4 * output + 4]
        on, off = on_h << 8 | on_l, off_h << 8 | off_l
        if off & _FULL_BIT:
            return 0
        return 1 if on & _FULL_BIT else (off - on) % _COUNTS / _COUNTS

    def _store(self, register: int, byte: int) -> None:
        registers = self.registers
        if register == _MODE1:
            # Sleep with an output running sets RESTART. That holds the outputs off until it is cleared, by
            # writing a 1 to it or anything to an output's registers.
            halts = byte & ~registers[_MODE1] & _SLEEP and any(map(self._duty, range(16)))
            registers[_MODE1] = byte & ~_RESTART | (
                _RESTART if halts else registers[_MODE1] & ~byte & _RESTART
            )
        elif register < _LED0:
            registers[register] = byte
        elif register <= _LAST_LED_REGISTER:
            registers[register] = byte & 0x1F if register % 2 else byte
            registers[_MODE1] &= ~_RESTART
        elif _ALL_LED <= register < _PRESCALE:
            for output in range(16):
                self._store(_LED0 + 4 * output + register - _ALL_LED, byte)
        elif register == _PRESCALE and registers[_MODE1] & _SLEEP:
            registers[_PRESCALE] = max(byte, 3)


class LampBoard:
    """The board and its I2C bus, with the calls of smbus2's `SMBus` that the driver makes."""

    def __init__(self, address: int = 0x40, wiring: LampWiring = "direct") -> None:
        self.address, self.wiring = address, wiring
        self.chip: LampChip | None = LampChip()  # None while it is unplugged
        self.writes = 0  # transfers that have reached the chip
        self._lock = threading.Lock()  # the outputs change only at the end of a transfer

    def unplug(self) -> None:
        self.chip = None

    def plug_in(self) -> None:
        """The chip comes back as it is at power-up."""
        self.chip = LampChip()

    def levels(self) -> tuple[float, ...]:
        """How bright each output's lamp looks, from 0 to 1."""
        with self._lock:
            if (chip := self.chip) is None:
                return (0.0,) * 16
            share_lit = chip.share_low if self.wiring == "direct" else chip.share_high
            return tuple(round(math.sqrt(share_lit(output)), 2) for output in range(16))

    def open_bus(self) -> "LampBoard":
        return self

    def read_byte_data(self, address: int, register: int, /) -> int:
        return self._addressed(address).registers[register]

    def write_byte_data(self, address: int, register: int, value: int, /) -> None:
        self.write_i2c_block_data(address, register, [value])

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None:
        if len(data) > 32:
            raise ValueError("An SMBus block holds at most 32 bytes.")
        with self._lock:
            self._addressed(address).write(register, data)
            self.writes += 1

    def close(self) -> None:
        """The chip goes on as it was."""

    def _addressed(self, address: int) -> LampChip:
        if (chip := self.chip) is None or address != self.address:
            raise OSError(errno.EIO, "Nothing acknowledged the address")
        return chip
