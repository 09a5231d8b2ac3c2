import pytest

from cabinet.outputs.pca9685 import Pca9685
from firmware_sim import Panels
from firmware_sim._lamp_chip import LampBoard

RAMP = tuple(round(channel / 15, 2) for channel in range(16))


@pytest.mark.parametrize("wiring", ["direct", "transistors"])
def test_each_lamp_is_as_bright_as_it_was_asked_to_be(wiring):
    board = LampBoard(0x41, wiring)
    driver = Pca9685(board, 0x41, wiring)
    for levels in (RAMP, RAMP[::-1], (1,) * 16, (0,) * 16):
        driver.show(levels)
        assert board.levels() == levels


def test_a_directly_wired_lamp_is_never_driven_high():
    board = LampBoard()
    Pca9685(board, 0x40, "direct").show(RAMP)
    assert not any(map(board.chip.share_high, range(16)))


def test_it_takes_over_a_chip_that_another_program_left_running():
    board = LampBoard()
    for register, data in ((0xFE, [121]), (0x00, [0x21]), (0xFA, [0, 0, 0, 8])):
        board.chip.write(register, data)
    Pca9685(board, 0x40, "direct").show(RAMP)
    assert (board.levels(), round(board.chip.pwm_hz)) == (RAMP, 197)


def test_only_a_change_is_written_and_in_at_most_two_transfers():
    board = LampBoard()
    driver = Pca9685(board, 0x40, "direct")
    driver.show(RAMP)
    writes = []
    for levels in (RAMP, (*RAMP[:5], 1, *RAMP[6:]), RAMP[::-1]):
        before = board.writes
        driver.show(levels)
        writes.append(board.writes - before)
    assert writes == [0, 1, 2]


def test_dimmed_lamps_switch_on_at_different_moments():
    board = LampBoard()
    Pca9685(board, 0x40, "direct").show([0.5] * 16)
    assert len({bytes(board.chip.registers[at : at + 2]) for at in range(6, 70, 4)}) == 16


def press_beside_a_dimmed_lamp(hz):
    """What the filter reports of one press, on a lead that picks up a spike from each edge of the PWM."""
    panels = Panels()
    for period in range(round(0.7 * hz)):
        for edge in (0, 0.36):
            panels.spike("p1.left", at_ms=1 + (period + edge) * 1000 / hz, width_ms=0.005)
    panels.press("p1.left", at_ms=600)
    return [event.event for event in panels.advance(ms=700)]


def test_the_pwm_is_slow_enough_that_its_crosstalk_cannot_put_a_button_out_of_use():
    board = LampBoard()
    Pca9685(board, 0x40, "direct")
    assert press_beside_a_dimmed_lamp(board.chip.pwm_hz) == ["press"]
    assert press_beside_a_dimmed_lamp(400) == ["chattering"]
