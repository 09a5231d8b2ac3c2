"""How a metal contact closes and opens."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from cabinet.clock import MS, SECOND
from cabinet.settings.switches import BETWEEN_DROPOUTS_US, LONGEST_BOUNCE_US, LONGEST_GAP_US
from firmware_sim._arguments import check_amount

FIRM_US = 1 * MS  # even the briefest tap rests on its contact for this long, once it has stopped bouncing
LONGEST_DROPOUT_US = 2 * MS
LONGEST_SPIKE_US = 200
_BRIEFEST_US = 4  # as seen in a published trace of an arcade button


@dataclass(frozen=True, slots=True, kw_only=True)
class Contact:
    """A kind of switch. Each press and each release bounces for a time drawn from this range."""

    least_bounce_us: int = 0
    mean_bounce_us: int = 0
    most_bounce_us: int = 0
    dropouts_per_second: float = 0.0  # moments of up to 2 ms in which a held contact opens

    def __post_init__(self) -> None:
        for name in ("least_bounce_us", "mean_bounce_us", "most_bounce_us"):
            check_amount(name, getattr(self, name), "microseconds")
        check_amount("dropouts_per_second", self.dropouts_per_second, "dropouts")
        least, mean, most = self.least_bounce_us, self.mean_bounce_us, self.most_bounce_us
        if not (0 <= least < mean < most or 0 <= least == mean == most):
            raise ValueError(
                f"A contact's least, mean and most bounce must rise from 0 or more, or all be equal, "
                f"but they are {least}, {mean} and {most} microseconds."
            )


IDEAL = Contact()
NEW = Contact(least_bounce_us=20, mean_bounce_us=250, most_bounce_us=600)
# TYPICAL is the design model.
TYPICAL = Contact(mean_bounce_us=1_560, most_bounce_us=LONGEST_BOUNCE_US, dropouts_per_second=2)
WORN = Contact(
    least_bounce_us=3_000, mean_bounce_us=4_600, most_bounce_us=LONGEST_BOUNCE_US, dropouts_per_second=10
)


def check_contact(contact: object) -> None:
    if contact is not None and not isinstance(contact, Contact):
        raise ValueError(
            f"contact must be a Contact, not {contact!r}. Use firmware_sim.IDEAL, NEW, TYPICAL or WORN."
        )


def log_uniform_us(random: Random, most_us: int) -> int:
    """A random duration, as likely to be a few microseconds as a few hundred, as in real traces."""
    return round(_BRIEFEST_US * math.pow(most_us / _BRIEFEST_US, random.random()))


def bounce(contact: Contact, random: Random, most_us: int | None = None) -> list[int]:
    """The edge times of one closing or opening, counted from its first edge.

    There is an odd number of them, so the contact ends in its new state. `most_us` cuts the bounce short.
    """
    least, mean, most = contact.least_bounce_us, contact.mean_bounce_us, contact.most_bounce_us
    length_us = round(least)
    if most > least:
        length_us += round((most - least) * random.betavariate(1, (most - mean) / (mean - least)))
    if most_us is not None:
        length_us = min(length_us, most_us)
    edges = [0]
    while (left_us := length_us - edges[-1]) > 0:
        first_part_us = log_uniform_us(random, LONGEST_GAP_US)
        second_part_us = log_uniform_us(random, LONGEST_GAP_US)
        if first_part_us + second_part_us > left_us - 2:
            first_part_us, second_part_us = (
                max(1, left_us * first_part_us // (first_part_us + second_part_us)),
                0,
            )
        start_us = edges[-1] + first_part_us
        edges += start_us, (start_us + second_part_us if second_part_us else max(length_us, start_us + 1))
    return edges


def dropouts(contact: Contact, random: Random, from_us: int) -> Iterator[int]:
    """An endless series of times at which a contact held from `from_us` opens and then closes again."""
    t_us = from_us
    while contact.dropouts_per_second:
        t_us += BETWEEN_DROPOUTS_US + round(random.expovariate(contact.dropouts_per_second) * SECOND)
        yield t_us
        t_us += random.randint(_BRIEFEST_US, LONGEST_DROPOUT_US)
        yield t_us


def noise(random: Random, from_us: int, per_second: float) -> Iterator[int]:
    """An endless series of edge times for spikes: `per_second` disturbances, a third of them bursts."""
    t_us = from_us
    while True:
        t_us += round(random.expovariate(per_second) * SECOND)
        for _ in range(random.choice((1, 1, random.randint(2, 12)))):
            t_us += log_uniform_us(random, LONGEST_GAP_US)
            yield t_us
            t_us += random.randint(1, LONGEST_SPIKE_US)
            yield t_us
