"""Speed, for two to four players, with all of its house rules."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from cabinet.rules.cards import JOKER, Card, Place, Zone, fresh_cards
from cabinet.rules.center import CENTERS, CenterGame
from cabinet.rules.game import Call, Deal, Ending, Move, Outcome, Refusal, RoundResult, shuffled
from cabinet.settings.game import RuleSettings

CARDS_EACH = 20
FIRST_GAME_CARDS_EACH = 15
FIRST_GAME_TOP_RANK = 10  # with no king, nothing wraps
MOST_JOKERS = 4  # of two decks
SIDES = (Place(Zone.SIDE, None, 0), Place(Zone.SIDE, None, 1))
DRAWS = tuple(Place(Zone.DRAW, seat, 0) for seat in range(4))


def _cards_each(rules: RuleSettings) -> int:
    return FIRST_GAME_CARDS_EACH if rules.first_game else CARDS_EACH + rules.jokers


class Speed(CenterGame):
    """Each seat plays from a hand, which refills from its draw pile. Flips come from the side stacks."""

    max_seats = len(DRAWS)

    @staticmethod
    def deal(rules: RuleSettings, seats: int, rng: Random) -> Deal:
        cards = fresh_cards(1 if seats == 2 else 2, jokers=rules.jokers)
        pack = shuffled((c for c in cards if not rules.first_game or c.rank <= FIRST_GAME_TOP_RANK), rng)
        deal: dict[Place, list[Card]] = {}
        for seat in range(seats):
            own = [pack.pop() for _ in range(_cards_each(rules))]
            deal |= {slot: [own.pop()] for slot in Speed._sources(rules, seat)}
            deal[DRAWS[seat]] = own
        deal |= {center: [pack.pop()] for center in CENTERS}
        return deal | {SIDES[0]: pack[::2], SIDES[1]: pack[1::2]}

    @staticmethod
    def even_game_cards(rules: RuleSettings) -> tuple[int, int]:
        return _cards_each(rules), rules.hand_size

    @staticmethod
    def _sources(rules: RuleSettings, seat: int) -> tuple[Place, ...]:
        return tuple(Place(Zone.HAND, seat, slot) for slot in range(rules.hand_size))

    def _reserves(self) -> Sequence[Place]:
        return SIDES

    def _places(self) -> Iterator[tuple[Place, bool]]:
        for seat in range(self.seats):
            yield from ((slot, True) for slot in self.sources[seat])
            yield DRAWS[seat], False
        yield from ((place, False) for place in CENTERS + SIDES)

    def _prepare(self) -> None:
        for seat in range(self.seats):
            if any(len(self.piles[slot].cards) > 1 for slot in self.sources[seat]):
                raise ValueError("a hand slot holds one card")
            self._refill(seat, self.sources[seat])

    def start(self) -> None:
        self._turn_up(CENTERS)

    def cards_left(self, seat: int) -> int:
        piles = self.piles
        return sum([len(piles[slot].cards) for slot in self.sources[seat]], len(piles[DRAWS[seat]].cards))

    def _give_card(self, giver: int, taker: int) -> bool:
        """From one draw pile to the other, so the giver keeps a whole hand."""
        if not self.piles[DRAWS[giver]].cards:
            return False
        self.move_top_card(DRAWS[giver], DRAWS[taker])
        return True

    def _extra_refusal(self, seat: int, source: Place) -> Refusal | None:
        """Refuse a play that would go out on a joker, or leave the seat with nothing but jokers."""
        if not self.rules.jokers or len(self.piles[DRAWS[seat]].cards) > MOST_JOKERS:
            return None
        others = (place for place in (*self.sources[seat], DRAWS[seat]) if place != source)
        if any(card.rank != JOKER for place in others for card in self.piles[place].cards):
            return None
        goes_out = self.cards_left(seat) == 1 and self.piles[source].cards[-1].rank != JOKER
        return None if goes_out else Refusal.JOKER_LAST

    def play(self, move: Move) -> Outcome:
        self.move_top_card(move.source, move.target)
        self._refill(move.seat, [move.source])
        if self.piles[move.source].cards or self.cards_left(move.seat):
            return None
        return (
            Call(partial(self._penalize_missed_call, move))
            if self.rules.call_speed
            else RoundResult(move.seat, Ending.OUT)
        )

    def side_moves(self, seat: int) -> dict[Move, tuple[int, ...]]:
        if self.rules.auto_draw:
            return {}
        draws = ((self.side_move_for(seat, (), (column,)), column) for column in range(self.columns))
        return {move: (column,) for move, column in draws if move}

    def side_move_for(self, seat: int, picked: Sequence[int], pressed: Sequence[int]) -> Move | None:
        if self.rules.auto_draw or not self.piles[DRAWS[seat]].cards:
            return None
        slots = (slot for column in pressed for slot in self.sources[seat][column :: self.columns])
        return next((Move(seat, DRAWS[seat], slot) for slot in slots if not self.piles[slot].cards), None)

    def flip(self) -> bool:
        rebuilt = False
        for center, side in zip(CENTERS, SIDES, strict=True):
            if not self.piles[side].cards:
                cards = self._take(center)
                turned = self.rules.recycle == "turn_over"
                self._put(side, reversed(cards) if turned else shuffled(cards, self.rng))
                rebuilt = True
            if self.piles[side].cards:
                self.move_top_card(side, center)
        return rebuilt

    def _refill(self, seat: int, slots: Sequence[Place]) -> None:
        for slot in slots:
            if self.rules.auto_draw and self.piles[DRAWS[seat]].cards and not self.piles[slot].cards:
                self.move_top_card(DRAWS[seat], slot)

    def _penalize_missed_call(self, last: Move) -> RoundResult | None:
        """Give the player the pile that they just played on, as a new draw pile.

        One card stays behind to restart a center pile. A player cannot go out on a joker, so further piles
        are added until the penalty holds a card that is not one.
        """
        sources = (last.target, CENTERS[1 - last.target.slot], *SIDES)
        penalty: list[Card] = []
        left_behind: dict[Place, list[Card]] = {}
        for place in sources:
            cards = shuffled(self.piles[place].cards, self.rng)
            if place in CENTERS:
                left_behind[place] = ([card for card in cards if card.rank != JOKER] or cards)[:1]
            else:
                left_behind[place] = []
            penalty += [card for card in cards if card not in left_behind[place]]
            if any(card.rank != JOKER for card in penalty):
                break
        else:
            return RoundResult(last.seat, Ending.OUT)  # only a staged deal can be this short of cards
        for place, cards in left_behind.items():
            self._put(place, cards)
        self._put(DRAWS[last.seat], shuffled(penalty, self.rng))
        self._refill(last.seat, self.sources[last.seat])
        return None
