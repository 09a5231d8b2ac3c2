"""Both backends on a real kernel.

The guest's clock counts instructions and skips idle time, so a sleep here is exact and takes no real time.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from cabinet.clock import MS, SECOND, monotonic_us
from cabinet.errors import CabinetError
from cabinet.inputs.backends import hardware_source
from cabinet.inputs.backends.chip import find_chip
from cabinet.inputs.edges import Edge
from cabinet.panel import Change
from tests.kernel.presses import (
    PINS,
    RIVALS,
    Tap,
    edges_of,
    first_contacts,
    one_at_a_time,
    pins_with,
    pressed,
    races,
)
from tests.kernel.readers import reader_on
from tests.kernel.sim_chip import Fingers, SimChip
from tests.waiting import until

gpiod = pytest.importorskip("gpiod", reason="gpiod is for Linux")

pytestmark = pytest.mark.kernel
both_backends = pytest.mark.parametrize("backend", ["gpiod", "rpi-gpio"])


def claim_pin(chip, pin, consumer):
    """Claim a pin as another program would."""
    settings = gpiod.LineSettings(direction=gpiod.line.Direction.INPUT)
    return gpiod.request_lines(chip.path, {pin: settings}, consumer=consumer)


def taps_work(reader, fingers, pin=17):
    fingers.play(edges_of([Tap(0, pin, 30 * MS)]))
    return [(one.pin, one.change) for one in reader.read().signals] == [(pin, "press"), (pin, "release")]


def cpu_seconds():
    """The CPU time that all of the guest's processes have used."""
    user, nice, system = Path("/proc/stat").read_text().split()[1:4]
    return (int(user) + int(nice) + int(system)) / os.sysconf("SC_CLK_TCK")


@pytest.mark.parametrize(("backend", "within_us"), [("gpiod", 50), ("rpi-gpio", 1_500)])
def test_each_bouncing_press_counts_once_and_is_dated_at_first_contact(fingers, backend, within_us):
    taps = one_at_a_time(42, holds_us=(5 * MS, 60 * MS))
    edges = edges_of(taps)
    with reader_on(backend) as reader:
        contacts_us = first_contacts(taps, edges, fingers.play(edges))
        signals = reader.read().signals

    assert pressed(signals) == pins_with(Change.RELEASE, signals) == [tap.pin for tap in taps]
    dates_us = [one.t_us for one in signals if one.change is Change.PRESS]
    errors_us = [date - contact for date, contact in zip(dates_us, contacts_us, strict=True)]
    assert [error_us for error_us in errors_us if not 0 <= error_us <= within_us] == []


@pytest.mark.parametrize(("backend", "gap_us"), [("gpiod", 250), ("rpi-gpio", 2 * MS)])
def test_the_earlier_finger_wins_even_on_a_worn_switch(fingers, backend, gap_us):
    taps = races(40, gap_us)
    with reader_on(backend) as reader:
        fingers.play(edges_of(taps))
        assert pressed(reader.read().signals) == [tap.pin for tap in taps]


def test_a_first_contact_that_is_over_before_the_kernel_reads_the_level_still_wins(chip):
    brief = [Edge(0, 23, True), Edge(0, 23, False)]
    with Fingers(chip, outrun_kernel=True) as fingers, reader_on("gpiod") as reader:
        fingers.play([*brief, Edge(600, 26, True), Edge(1_200, 23, True)])
        assert pressed(reader.read().signals) == [23, 26]


@pytest.mark.parametrize("outrun_kernel", [False, True])
def test_crosstalk_from_the_rivals_bounce_does_not_decide_races(chip, outrun_kernel):
    def bounce_with_echoes(start_us, pin, victim):
        return [
            edge
            for t_us, closed in ((start_us, True), (start_us + 300, False), (start_us + 600, True))
            for edge in (Edge(t_us, pin, closed), Edge(t_us, victim, True), Edge(t_us, victim, False))
        ]

    turns = [RIVALS, RIVALS[::-1]] * 5
    lone, raced = [], []
    for turn, (first, second) in enumerate(turns):
        t_us = turn * 50 * MS
        bounce, release = bounce_with_echoes(t_us, first, second), Edge(t_us + 20 * MS, first, False)
        lone += *bounce, release
        raced += *bounce, Edge(t_us + 1_000, second, True), release, release._replace(pin=second)
    with Fingers(chip, outrun_kernel) as fingers, reader_on("gpiod") as reader:
        fingers.play([*lone, *(edge._replace(t_us=edge.t_us + SECOND) for edge in raced)])
        winners = pressed(reader.read().signals)[len(turns) :: 2]
        health = reader.health()

    assert winners == [first for first, _ in turns]
    assert {pin for pin in PINS if health[pin].crosstalk} == set(RIVALS)


@both_backends
def test_all_fourteen_buttons_at_once_are_fourteen_presses(fingers, backend):
    with reader_on(backend) as reader:
        fingers.play(edges_of([Tap(0, pin, 40 * MS) for pin in PINS]))
        assert sorted(pressed(reader.read().signals)) == sorted(PINS)


@both_backends
def test_spikes_are_not_presses(fingers, backend):
    spikes = [Edge(n * 5 * MS + 100 * end, pin, not end) for n, pin in enumerate(PINS) for end in (0, 1)]
    with reader_on(backend) as reader:
        fingers.play(spikes)
        assert reader.read().signals == []
        assert all(health.spikes for health in reader.health().values())


@both_backends
def test_a_chattering_line_is_set_aside_and_the_others_play_on(fingers, backend):
    taps = one_at_a_time(13)
    chatter = [Edge(n * 500, PINS[-1], n % 2 == 0) for n in range(2_000)]
    with reader_on(backend) as reader:
        fingers.play(edges_of(taps) + chatter)
        signals = reader.read().signals

    assert [pin for pin in pressed(signals) if pin != PINS[-1]] == PINS[:13]
    assert pins_with(Change.CHATTERING, signals) == [PINS[-1]]


@both_backends
def test_known_time_never_passes_a_press_while_the_game_hogs_the_gil(fingers, backend):
    taps = one_at_a_time(7)
    with reader_on(backend) as reader:
        end_us, known_us, signals = fingers.start(edges_of(taps)) + 20 * MS, 0, []
        while known_us < end_us:
            sum(range(60_000))  # one call, of several milliseconds, that never releases the GIL
            reading = reader.read()
            assert all(one.t_us >= known_us for one in reading.signals)
            known_us = reading.known_us
            signals += reading.signals
    assert pressed(signals) == [tap.pin for tap in taps]


@both_backends
def test_a_busy_pin_is_named_with_its_holder_and_play_starts_once_it_is_free(chip, fingers, backend):
    holder = claim_pin(chip, 23, "fan-control")
    with reader_on(backend, expect_error=True) as reader:
        assert 'GPIO23 is held by "fan-control"' in reader.problem
        holder.release()
        until(lambda: reader.problem is None)
        assert taps_work(reader, fingers, 23)


def test_a_pin_is_busy_even_if_the_kernel_cut_its_holders_name_in_the_middle_of_a_letter(chip):
    with claim_pin(chip, 23, "é" * 20), reader_on("gpiod", expect_error=True) as reader:
        assert "GPIO23 is held by another program" in reader.problem


def test_a_request_that_the_kernel_calls_invalid_is_explained(chip):
    with pytest.raises(CabinetError, match="cannot be read: Invalid argument"):
        hardware_source("gpiod").open([])


def test_rpi_gpio_alone_can_still_name_a_busy_pin(chip, monkeypatch):
    with claim_pin(chip, 23, "fan-control"):
        monkeypatch.setitem(sys.modules, "gpiod", None)
        with reader_on("auto", expect_error=True) as reader:
            assert reader.name == "rpi-gpio"
            assert "GPIO23 is held by" in reader.problem


@both_backends
def test_the_wizard_listens_to_every_pin_that_is_free(chip, fingers, backend):
    with claim_pin(chip, 8, "spi0 CS0"), reader_on(backend) as reader:
        reader.rewire(dict.fromkeys(range(4, 28)))
        until(lambda: 20 in reader.health())
        assert set(reader.health()) == set(range(4, 28)) - {8}
        assert taps_work(reader, fingers, 20)


@both_backends
def test_leaving_gives_the_pins_back(chip, backend):
    with reader_on(backend):
        assert set(find_chip(PINS).busy) == set(PINS)
    assert find_chip(PINS).busy == {}


@both_backends
def test_the_pins_are_freed_when_the_cabinet_is_killed(chip, backend):
    script = (
        "import sys; from cabinet.inputs.backends import hardware_source;"
        "source = hardware_source(sys.argv[1]); source.open([17]); print(flush=True); input()"
    )
    command = [sys.executable, "-c", script, backend]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as cabinet:
        cabinet.stdout.readline()
        assert find_chip([17]).busy
        cabinet.send_signal(signal.SIGKILL)
    until(lambda: not find_chip([17]).busy)


@both_backends
def test_the_chip_may_go_away_and_come_back_under_another_number(chip, fingers, backend):
    with reader_on(backend) as reader:
        chip.set(17, closed=True)
        until(lambda: pressed(reader.read().signals))
        chip.unplug()
        until(lambda: reader.problem)
        assert "GPIO chip" in reader.problem
        assert pins_with(Change.RELEASE, reader.read().signals) == [17]

        before_s = cpu_seconds()
        time.sleep(3)
        assert cpu_seconds() - before_s < 0.1

        with SimChip("expander", label="raspberrypi-exp-gpio"):
            time.sleep(2)
            assert "GPIO chip" in reader.problem

            chip.plug()
            assert chip.name == "gpiochip1"
            until(lambda: reader.problem is None)
            assert taps_work(reader, fingers)


@both_backends
def test_a_user_who_may_not_open_the_chip_is_told_to_join_the_group(chip, backend):
    script = (
        "import os, sys, gpiod; from cabinet.inputs.backends import hardware_source;"
        "source = hardware_source(sys.argv[1]); os.setuid(1000); source.open([17])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, backend], capture_output=True, text=True, check=False
    )
    assert "usermod -aG gpio" in done.stderr.splitlines()[-1]


def test_levels_are_right_again_after_the_kernels_queue_overflows(chip, fingers):
    with reader_on("gpiod", threaded=False) as reader:
        chip.set(17, closed=True)
        until(lambda: pressed(reader.read().signals))
        chip.set(17, closed=False)
        chip.set(27, closed=True)
        # Nobody is reading, so these push out both of those edges.
        fingers.play([Edge(n * 10, 22, n % 2 == 0) for n in range(1_200)])
        signals = reader.read().signals
        time.sleep(0.02)
        signals += reader.read().signals

    assert [(one.pin, one.change) for one in signals] == [(27, "press"), (17, "release")]


def test_levels_are_right_again_after_rpi_lgpio_drops_edges(chip, fingers):
    with reader_on("rpi-gpio") as reader:
        # Too fast for anything but the kernel to run, which keeps only each line's latest 16.
        fingers.play([*(Edge(0, 22, n % 2 == 0) for n in range(1_200)), Edge(0, 27, True)])
        assert until(lambda: pressed(reader.read().signals)) == [27]
        assert [pin for pin, health in reader.health().items() if health.down] == [27]


def test_the_idle_reader_never_wakes_while_the_game_reads_it_every_frame(fingers):
    with reader_on("gpiod") as reader:
        assert taps_work(reader, fingers)
        time.sleep(0.2)
        (thread,) = (thread for thread in threading.enumerate() if thread.name == "panel")
        status = Path(f"/proc/self/task/{thread.native_id}/status")
        switches = [line for line in status.read_text().splitlines() if "ctxt_switches" in line]

        for _ in range(600):
            time.sleep(1 / 60)
            assert reader.read().known_us > monotonic_us() - SECOND // 1_000

        assert [line for line in status.read_text().splitlines() if "ctxt_switches" in line] == switches
