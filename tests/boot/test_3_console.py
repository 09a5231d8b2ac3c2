"""The serial console, over the UART that was the kernel's console and a login prompt before the install."""

import pytest

from tests.boot import owner
from tests.boot.console import Console
from tests.boot.panels import STANDARD, Panels

pytestmark = pytest.mark.boot


def test_the_console_answers_over_the_uart(stages, boot):
    machine = boot(stages.with_console())
    owner.wait_for_game(machine)
    panels = Panels(machine)
    panels.open_service_menu()
    console = Console(machine)
    assert "speed> " in console.type("help", until="json on|off")

    status = console.connect().ask("status")
    assert (status["backend"], status["failures"], status["notices"]) == ("gpiod", 0, [])

    console.ask("monitor")
    panels.tap("p2.hand2", "p2.hand1", "p2.hand2")
    console.wait_for_events(6)
    health = {switch["button"]: switch["presses"] for switch in console.ask("health")}
    presses = [event["pin"] for event in console.events if event["event"] == "press"]
    assert presses == [STANDARD[button] for button in ("p2.hand2", "p2.hand1", "p2.hand2")]
    assert (health["p2.hand1"], health["p2.hand2"], health["p2.hand3"]) == (1, 2, 0)

    assert console.ask("set sound.volume=35") == {"sound.volume": 35}
    assert "volume = 35" in machine.run("cat ~/.config/speed-cabinet/cabinet.toml")
    heard = (machine.evidence / "uart.log").read_text(errors="replace")
    assert "login:" not in heard
    assert "systemd" not in heard
