import pytest

from firmware_sim._lamp_chip import LampBoard, LampChip

MODE1, MODE2, LED0, ALL_LED, PRESCALE = 0x00, 0x01, 0x06, 0xFA, 0xFE


@pytest.fixture
def chip():
    chip = LampChip()
    chip.write(MODE1, [0x20])
    return chip


def test_at_power_up_every_output_is_low_so_only_directly_wired_lamps_are_lit():
    assert LampBoard(wiring="direct").levels() == (1,) * 16
    assert LampBoard(wiring="transistors").levels() == (0,) * 16


@pytest.mark.parametrize(
    ("on", "off", "share"),
    [(0x199, 0x599, 0.25), (0xE00, 0x200, 0.25), (0x1000, 0x123, 1), (0x1000, 0x1000, 0), (5, 5, 0)],
)
def test_an_output_is_high_from_its_on_count_to_its_off_count_and_full_off_wins(chip, on, off, share):
    chip.write(LED0 + 4 * 3, [on & 0xFF, on >> 8, off & 0xFF, off >> 8])
    assert [chip.share_high(output) for output in (2, 3, 4)] == [0, share, 0]


def test_without_auto_increment_a_block_lands_on_one_register():
    chip = LampChip()
    chip.write(LED0, [1, 2, 3, 4])
    assert list(chip.registers[LED0 : LED0 + 4]) == [4, 0, 0, 0x10]


def test_the_prescaler_can_be_written_only_during_sleep_and_never_below_3(chip):
    chip.write(PRESCALE, [5])
    assert round(chip.pwm_hz) == 197
    chip.write(MODE1, [0x10])
    chip.write(PRESCALE, [0])
    assert round(chip.pwm_hz) == 1526


def test_after_a_sleep_the_outputs_wait_for_a_restart(chip):
    chip.write(ALL_LED, [0, 0, 0, 0x08])
    assert {chip.share_high(output) for output in range(16)} == {0.5}
    chip.write(MODE1, [0x30])
    chip.write(MODE1, [0x20])
    assert (chip.registers[MODE1], chip.share_high(0)) == (0xA0, 0)
    chip.write(MODE1, [0xA0])
    assert (chip.registers[MODE1], chip.share_high(0)) == (0x20, 0.5)


def test_an_inverted_open_drain_sinks_while_it_is_on_and_never_sources(chip):
    chip.write(MODE2, [0x10])
    chip.write(LED0, [0, 0, 0, 0x04])
    assert (chip.share_low(0), chip.share_high(0)) == (0.25, 0)
