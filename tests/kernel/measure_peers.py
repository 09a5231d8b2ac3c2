"""In the guest: measures the delay from a press's first edge to Python, for us and for other libraries.

Each other library (a peer) is measured twice: with the shortest debounce time at which it counts every press
correctly, and with the usual 5 ms.
"""

import argparse
import sys
from dataclasses import replace
from functools import partial
from statistics import median, quantiles

from cabinet.clock import MS, monotonic_us
from firmware_sim import TYPICAL
from tests.kernel import listeners
from tests.kernel.presses import edges_of, first_contacts, one_at_a_time
from tests.kernel.sim_chip import Fingers, SimChip

BATCH_SIZE = 7
HOLDS_US = (25 * MS, 35 * MS)  # a 5 ms tap would be lost at every debounce time that copes with the bounce
USUAL_DEBOUNCE_US = 5 * MS
MAX_DEBOUNCE_US = 10 * MS
TARGET_RATIO = 0.5
OURS = {f"ours, {backend}": partial(listeners.ours, backend) for backend in ("gpiod", "rpi-gpio")}

# Each peer's listener, and the step between the debounce times to try. rpi-lgpio takes only whole
# milliseconds, and the kernel rounds up to its tick.
PEERS = {
    "gpiozero": (listeners.gpiozero, 100),
    "rpi-lgpio": (listeners.rpi_lgpio, 1 * MS),
    "kernel's debounce": (listeners.kernel, 1 * MS),
}
CONTACTS = {"bounce alone": replace(TYPICAL, dropouts_per_second=0), "bounce and dropouts": TYPICAL}


def trial(fingers, listener, debounce_us, batches, *, give_up=False):
    """Return the delay of each tap that gave one press and one release, and how many taps did not."""
    heard, delays_us, wrong = [], [], 0
    with listener(debounce_us, lambda pin, pressed: heard.append((monotonic_us(), pin, pressed))):
        for number, (taps, edges) in enumerate(batches):
            heard.clear()
            starts_us = first_contacts(taps, edges, fingers.play(edges))
            for tap, from_us, to_us in zip(taps, starts_us, [*starts_us[1:], monotonic_us()], strict=True):
                reports = [report for report in heard if from_us <= report[0] < to_us]
                if [report[1:] for report in reports] == [(tap.pin, True), (tap.pin, False)]:
                    delays_us.append(reports[0][0] - from_us)
                else:
                    wrong += 1
            if wrong and give_up:
                batches.insert(0, batches.pop(number))  # this batch is the likeliest to fail the next trial
                break
    return delays_us, wrong


def shortest_debounce(fingers, listener, step_us, batches):
    """The shortest debounce time that counts every press correctly, and the delays with it."""
    for debounce_us in range(step_us, MAX_DEBOUNCE_US, step_us):
        delays_us, wrong = trial(fingers, listener, debounce_us, batches, give_up=True)
        if not wrong:
            return debounce_us, delays_us
    sys.exit(f"No debounce time under {MAX_DEBOUNCE_US // MS} ms counts these presses right.")


def print_row(name, debounce_us, delays_us, wrong=0):
    debounce = f"{debounce_us / MS:.1f}" if debounce_us else ""
    figures = (median(delays_us), quantiles(delays_us, n=100)[-1]) if len(delays_us) > 1 else ()
    print(f"{name:<20}{debounce:>12}{wrong:>12}" + "".join(f"{us / MS:>12.2f}" for us in figures))


def compare(fingers, batches):
    """Print every library's figures, and return whether our gpiod backend meets the target."""
    print(f"{'':<20}{'debounce ms':>12}{'miscounted':>12}{'median ms':>12}{'99th ms':>12}")
    ours = {name: trial(fingers, listener, 0, batches) for name, listener in OURS.items()}
    for name, result in ours.items():
        print_row(name, 0, *result)
    medians_us = []
    for name, (listener, step_us) in PEERS.items():
        debounce_us, delays_us = shortest_debounce(fingers, listener, step_us, batches)
        medians_us.append(median(delays_us))
        print_row(name, debounce_us, delays_us)
        print_row(name, USUAL_DEBOUNCE_US, *trial(fingers, listener, USUAL_DEBOUNCE_US, batches))
    delays_us, wrong = ours["ours, gpiod"]
    ratio = median(delays_us) / min(medians_us)
    print(
        f"Our median with gpiod is {ratio:.2f} of the fastest peer's. The target is {TARGET_RATIO} or less."
    )
    return ratio <= TARGET_RATIO and not wrong


def main():
    parser = argparse.ArgumentParser(prog="./run test --kernel --peers", description=__doc__)
    parser.add_argument(
        "--batches", type=int, default=28, help=f"of {BATCH_SIZE} presses (default: %(default)s)"
    )
    seeds = range(max(1, parser.parse_args().batches))
    met = True
    with SimChip() as chip, Fingers(chip) as fingers:
        for title, contact in CONTACTS.items():
            print(f"\n{len(seeds) * BATCH_SIZE} presses with {title}")
            all_taps = [one_at_a_time(BATCH_SIZE, seed, contact, HOLDS_US) for seed in seeds]
            met &= compare(fingers, [(taps, edges_of(taps, seed)) for seed, taps in enumerate(all_taps)])
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
