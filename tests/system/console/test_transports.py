import pytest
import serial

from cabinet.errors import CabinetError
from cabinet.system.console.transports import SerialTransport


@pytest.mark.parametrize(
    ("cause", "advice"),
    [
        (FileNotFoundError(2, "The system cannot find the file specified."), "no such device"),
        (PermissionError(13, "Access is denied."), "another program has it open"),
    ],
)
def test_windows_reasons_for_not_opening_a_port_are_put_plainly(monkeypatch, cause, advice):
    def refuse(port, *_, **__):
        raise serial.SerialException(f"could not open port {port!r}: {cause!r}")

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    with pytest.raises(CabinetError, match=advice):
        SerialTransport("COM3", 115_200)
