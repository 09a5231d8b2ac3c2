"""A scripted four-year-old, who is slow, slips often, and now and then looks away.

`python -m tests.scenes.small_child 200` plays that many first games against each kind of opponent.
"""

import sys
from collections import Counter
from random import Random
from statistics import median

from cabinet.clock import SECOND
from tests.virtual_cabinet import CabinetUnderTest

THINKING_SECONDS = 5  # the median, from seeing a move to picking a card
REACHING_SECONDS = 1.5
SLIP_RATE = 0.35  # any card, on any pile
DAYDREAM_RATE, DAYDREAM_SECONDS = 0.04, 35
STEP_MS = 250


def child(cabinet, player, rng):
    """Each `next` is one step of time."""

    def wait(seconds):
        return range(round(seconds * rng.lognormvariate(0, 0.4) * 1000 / STEP_MS))

    while True:
        if not cabinet.plays(player):
            yield
            continue
        yield from wait(THINKING_SECONDS)
        if rng.random() < DAYDREAM_RATE:
            yield from range(DAYDREAM_SECONDS * 1000 // STEP_MS)
        blind = (f"{player}.hand{rng.randint(1, 5)}", f"{player}.{rng.choice(('left', 'right'))}")
        if plays := cabinet.plays(player):
            card, pile = blind if rng.random() < SLIP_RATE else plays[0]
            cabinet.tap(card)
            yield from wait(REACHING_SECONDS)
            cabinet.tap(pile)


def grown_up(cabinet, player):
    while True:
        yield from range(1000 // STEP_MS)
        for button in next(iter(cabinet.plays(player)), ()):
            cabinet.tap(button)
            yield


def play_round(cabinet, rng, *, with_grown_up):
    """Play the round that is showing until its screen goes, for whatever reason, and give its scene."""
    scene = cabinet.scene
    players = [child(cabinet, "p1", rng), *([grown_up(cabinet, "p2")] if with_grown_up else [])]
    while cabinet.scene is scene:
        for player in players:
            next(player)
        cabinet.advance(ms=STEP_MS)
    return scene


def first_round(seed, settings, *, with_grown_up):
    with CabinetUnderTest(settings, seed=seed, fps=1000 // STEP_MS) as cabinet:
        cabinet.start_match(*(["p1", "p2"] if with_grown_up else ["p1"]))
        return play_round(cabinet, Random(seed), with_grown_up=with_grown_up)


if __name__ == "__main__":
    KIDS = {"rules.matching_ranks": True, "rules.hand_size": 6, "rules.gentle": True}
    for name, settings in (("First game", {"rules.first_game": True}), ("Kids", KIDS)):
        for with_grown_up in (False, True):
            rounds = [first_round(n, settings, with_grown_up=with_grown_up) for n in range(int(sys.argv[1]))]
            endings = Counter(type(r.stop).__name__ if r.stop else r.result.reason.value for r in rounds)
            stats = [r.presenter.stats for r in rounds]
            print(
                f"{name}, against {'a grown-up' if with_grown_up else 'easy'}: {dict(endings)};",
                f"won {sum(bool(r.result) and r.result.winner == 0 for r in rounds)};",
                f"medians: {median(s.seats[0].cards for s in stats)} cards played,",
                f"{median(s.play_us for s in stats) / SECOND:.0f} s",
            )
