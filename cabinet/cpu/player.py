"""A computer player with a person's timing: it looks, reaches, presses, and is sometimes surprised."""

from collections.abc import Mapping
from random import Random

from cabinet.clock import MS, SECOND
from cabinet.cpu.fingers import Fingers
from cabinet.cpu.levels import Level
from cabinet.cpu.sight import Sight
from cabinet.cpu.strategy import STRATEGIES
from cabinet.panel import PILE_KEYS, Key
from cabinet.rules.game import Move

SPREAD = 0.3  # of the logarithm of a reaction
HESITATIONS = 0.04  # the share of reactions that take twice as long
FLUSTER = 2  # forgetting to call, or slapping the wrong pile, is this many times as likely as a slip
QUICKEST_US = 180 * MS
SLOWEST_US = 6 * SECOND  # so that it never sits until a flip is forced
COMMITTED_US = 200 * MS  # a finger this close to its button cannot be stopped
REACH_SHARE = 0.35
REACH_US = (90 * MS, 450 * MS)

# Reactions, as shares of the usual one.
SURPRISED = 1.15
FOLLOWING_ON = 0.75
SPOTTED = 0.6  # the other card of a pair
ROUTINE = 0.5  # drawing, uncovering, calling and slapping take no search


class Cpu(Fingers):
    def __init__(self, sight: Sight, rng: Random, level: Level) -> None:
        super().__init__(sight, rng)
        self._level = level
        self._strategy = STRATEGIES[sight.rules.game]
        self._options: Mapping[Move, tuple[Key, ...]] = {}
        self._seen: list[Move] = []  # the options that it is weighing
        self._aim: Move | None = None  # the one that it is reaching for
        self._lands_us = 0

    def notice(self, now_us: int) -> None:
        if not self._sight.live:
            self._stand_by(now_us)
            return
        options = self._options = self._sight.options()
        if self._aim and now_us < self._lands_us:
            if self._aim not in options and self._lands_us - now_us > COMMITTED_US:
                self._pull_back()
                self._look(now_us, SURPRISED)
        elif self._aim:
            if not self._pressing:  # or else a rival's press came in the same microsecond as its own
                self._look(now_us, self._share_after(self._aim))
        elif self._seen:
            self._seen = [move for move in self._seen if move in options]
            if not self._seen:
                self._pull_back()
                self._look(now_us, SURPRISED)
        else:
            self._look(now_us, 1.0)

    def _share_after(self, made: Move) -> float:
        if self._strategy.sees_pairs and any(move in self._options for move in self._seen):
            return SPOTTED
        return FOLLOWING_ON if any(move.target == made.target for move in self._options) else 1.0

    def _reaction_us(self, share: float) -> int:
        usual_us = self._level.pace_us * share * self._rng.lognormvariate(0, SPREAD)
        hesitation = 2 if self._rng.random() < HESITATIONS else 1
        return min(max(round(usual_us * hesitation), QUICKEST_US), SLOWEST_US)

    def _look(self, now_us: int, share: float) -> None:
        self._aim, self._seen = None, list(self._options)
        if not self._seen:
            return
        playing = self._options[self._seen[0]][-1] in PILE_KEYS
        reaction_us = self._reaction_us(share if playing else ROUTINE)
        self._lands_us = max(now_us, self._sight.locked_until_us) + reaction_us
        reach_us = min(max(round(reaction_us * REACH_SHARE), REACH_US[0]), REACH_US[1])
        self._sleep_until(self._lands_us - reach_us)

    def _wake(self, now_us: int) -> None:
        self._aim = self._choose()
        *reach, last = self._options[self._aim]
        if reach and last in PILE_KEYS and self._rng.random() < self._level.slips:
            keys = self._sight.hand_keys
            at = keys.index(reach[0])
            reach = [self._rng.choice([keys[near] for near in (at - 1, at + 1) if 0 <= near < len(keys)])]
        for key in reach:
            self._tap(now_us, key)
        self._tap(self._lands_us, last)

    def _choose(self) -> Move:
        moves = self._seen
        self._rng.shuffle(moves)  # so that a tie favors no pile and no slot
        if len(moves) == 1 or self._rng.random() >= self._level.cunning:
            return moves[0]
        scores = self._strategy.rate(self._sight, moves)
        return moves[scores.index(max(scores))]

    def _stand_by(self, now_us: int) -> None:
        """Play has stopped. Drop what was planned, and call or slap if that is what the table wants."""
        self._aim, self._seen = None, []
        self._pull_back()
        flustered = self._rng.random() < FLUSTER * self._level.slips
        t_us = now_us + self._reaction_us(ROUTINE)
        if slap_keys := self._sight.slap_keys:
            self._tap(t_us, slap_keys[flustered])
        elif self._sight.must_call and not flustered:
            for key in PILE_KEYS:
                self._tap(t_us, key)
