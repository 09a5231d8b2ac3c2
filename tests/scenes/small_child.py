"""A scripted four-year-old, who is slow, slips often, and now and then looks away.

`python -m tests.scenes.small_child 50` plays that many visits of three first games with each opponent.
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


def play_rounds(seed, count, *, with_grown_up):
    """A first game between guests, and its rematches. They stop early if a round is interrupted."""
    rng = Random(seed)
    with CabinetUnderTest({"rules.first_game": True}, seed=seed, fps=1000 // STEP_MS) as cabinet:
        cabinet.start_match(*(["p1", "p2"] if with_grown_up else ["p1"]))
        rounds = [play_round(cabinet, rng, with_grown_up=with_grown_up)]
        while len(rounds) < count and not rounds[-1].stop:
            cabinet.choose("p1", "Rematch")
            cabinet.wait_for_go()
            rounds.append(play_round(cabinet, rng, with_grown_up=with_grown_up))
        return rounds


if __name__ == "__main__":
    for with_grown_up in (False, True):
        visits = [play_rounds(1000 + n, 3, with_grown_up=with_grown_up) for n in range(int(sys.argv[1]))]
        rounds = [played for visit in visits for played in visit]
        endings = Counter(type(r.stop).__name__ if r.stop else r.result.reason.value for r in rounds)
        wins = Counter(n for v in visits for n, r in enumerate(v, 1) if r.result and r.result.winner == 0)
        seconds = median(played.presenter.stats.play_us for played in rounds) / SECOND
        print(
            f"Against {'a grown-up' if with_grown_up else 'easy'}: {dict(endings)}, {seconds:.0f} s a round."
        )
        print(f"The child's wins by round: {[wins[number] for number in (1, 2, 3)]}")
