"""A whole round of Speed, played through real GPIO lines."""

import time
from dataclasses import replace

import pytest

from cabinet.clock import SECOND
from cabinet.cpu.button_presser import TAP_US
from cabinet.panel import Change
from cabinet.round.seat import HUMAN
from cabinet.settings.game import RuleSettings
from cabinet.table import Occupant, Table
from tests.kernel.presses import BUTTONS, Tap, edges_of
from tests.kernel.readers import reader_on

pytestmark = pytest.mark.kernel


def table_for(player, start_us):
    return Table(RuleSettings(), [Occupant(player)] * 2, seed=7, start_us=start_us, facing=False)


@pytest.mark.parametrize("backend", ["gpiod", "rpi-gpio"])
def test_a_round_that_two_cpus_played_comes_out_the_same_through_the_pins(fingers, backend):
    cpu_round = table_for("expert", 0)
    expected = cpu_round.play_out()
    pin_of = {button: pin for pin, button in BUTTONS.items()}
    presses = [signal for signal in cpu_round.signals if signal.change is Change.PRESS]
    edges = edges_of([Tap(press.t_us, pin_of[press.button], TAP_US) for press in presses])

    with reader_on(backend) as reader:
        end_us = fingers.start(edges)
        table = table_for(HUMAN, start_us=end_us - edges[-1].t_us)
        while not table.result and table.now_us < end_us + SECOND:
            time.sleep(1 / 60)
            signals, known_us = reader.read()
            for signal in signals:
                table.feed(signal)
            table.advance(known_us)

    assert len(presses) > 40
    assert replace(table.result, t_us=0) == replace(expected, t_us=0)
    assert table.snapshot().piles == cpu_round.snapshot().piles
