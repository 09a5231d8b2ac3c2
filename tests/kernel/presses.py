"""Presses from the contact model, as edges for `Fingers` to play."""

from random import Random
from typing import NamedTuple

from cabinet.clock import MS, VirtualClock
from cabinet.panel import Change
from cabinet.settings.pins import PinSettings
from firmware_sim import NEW, TYPICAL, WORN, Contact, VirtualHeader

BUTTONS = {pin: button for pin, button in PinSettings().buttons().items() if button.seat is not None}
PINS = list(BUTTONS)
RIVALS = (PinSettings().p1_piles[0], PinSettings().p2_piles[0])
QUIET_US = 25 * MS  # longer than any release takes to stop bouncing and be confirmed


class Tap(NamedTuple):
    """One press and release of a button."""

    t_us: int
    pin: int
    hold_us: int
    contact: Contact = TYPICAL


def edges_of(taps, seed=0):
    """The edges that the taps make, bounce included."""
    clock = VirtualClock()
    header = VirtualHeader(clock, seed)
    header.open({tap.pin for tap in taps})
    for tap in taps:
        header.tap(tap.pin, tap.t_us, tap.hold_us, tap.contact)
    clock.now_us = max(tap.t_us + tap.hold_us for tap in taps) + QUIET_US
    return header.drain().edges


def one_at_a_time(count, seed=0, contact=TYPICAL, holds_us=(30 * MS, 60 * MS)):
    """Taps on each button in turn. Their random spacing keeps them out of step with any timer."""
    random, taps, t_us = Random(seed), [], 0
    for number in range(count):
        taps.append(Tap(t_us, PINS[number % len(PINS)], random.randint(*holds_us), contact))
        t_us += taps[-1].hold_us + QUIET_US + random.randrange(4 * MS)
    return taps


def races(count, gap_us, seed=0):
    """Pairs of taps: a worn switch first, and the other player's new one `gap_us` later."""
    random, taps, t_us = Random(seed), [], 0
    for number in range(count):
        first, second = RIVALS if number % 2 else reversed(RIVALS)
        taps += Tap(t_us, first, 20 * MS, WORN), Tap(t_us + gap_us, second, 20 * MS, NEW)
        t_us += gap_us + 20 * MS + QUIET_US + random.randrange(4 * MS)
    return taps


def first_contacts(taps, planned, played):
    """When each tap really began. `played` has the same edges as `planned`, with their real times."""
    real_us = {}
    for plan, edge in zip(planned, played, strict=True):
        real_us.setdefault((plan.t_us, plan.pin), edge.t_us)
    return [real_us[tap.t_us, tap.pin] for tap in taps]


def pins_with(change, signals):
    return [signal.pin for signal in signals if signal.change is change]


def pressed(signals):
    return pins_with(Change.PRESS, signals)
