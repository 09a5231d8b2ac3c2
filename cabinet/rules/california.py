"""California Speed: cover the cards that share a rank."""

from collections import deque
from collections.abc import Hashable, Iterator
from random import Random

from cabinet.rules.cards import Card, Place, Zone, fresh_cards
from cabinet.rules.game import Deal, Ending, Game, Move, Outcome, Refusal, RoundResult, shuffled
from cabinet.settings.game import RuleSettings

ROW_LENGTH = 4
DRAWS = tuple(Place(Zone.DRAW, seat, 0) for seat in (0, 1))
ROWS = tuple(tuple(Place(Zone.ROW, seat, column) for column in range(ROW_LENGTH)) for seat in (0, 1))
STACKS = ROWS[0] + ROWS[1]


class California(Game):
    """Each seat has a draw pile and a row of four stacks, and may cover a matched stack in either row."""

    columns = ROW_LENGTH
    shared_columns = True
    flip_is_deal = True

    @staticmethod
    def deal(rules: RuleSettings, seats: int, rng: Random) -> Deal:
        pack = shuffled(fresh_cards(), rng)
        deal = {stack: [pack.pop()] for stack in STACKS}
        return deal | {DRAWS[0]: pack[::2], DRAWS[1]: pack[1::2]}

    @staticmethod
    def even_game_cards(rules: RuleSettings) -> tuple[int, int]:
        return len(fresh_cards()) // 2 - ROW_LENGTH, 1

    def _places(self) -> Iterator[tuple[Place, bool]]:
        return ((place, False) for place in DRAWS + STACKS)

    def _prepare(self) -> None:
        self._coverable: set[Place] = set()

    def start(self) -> None:
        self._turn_up(STACKS)
        self._find_matches()

    def piles_in_column(self, seat: int, column: int) -> list[Place]:
        return [row[column] for row in ROWS if self.piles[row[column]].cards]

    def moves_for_buttons(self, seat: int, column: int, pile: int) -> list[Move]:
        return [Move(seat, DRAWS[seat], ROWS[pile][column])] if self.cards_left(seat) else []

    def buttons_for(self, move: Move) -> tuple[int, int]:
        row, column = divmod(STACKS.index(move.target), ROW_LENGTH)
        return column, row

    def refusal(self, move: Move) -> Refusal | None:
        return None if move.target in self._coverable else Refusal.WRONG_CARD

    def legal_plays(self, seat: int) -> list[Move]:
        if not self.cards_left(seat):
            return []
        return [Move(seat, DRAWS[seat], stack) for stack in STACKS if stack in self._coverable]

    def play(self, move: Move) -> Outcome:
        self.move_top_card(move.source, move.target)
        self._coverable.remove(move.target)
        self._find_matches()
        return None if self.cards_left(move.seat) else RoundResult(move.seat, Ending.OUT)

    def flip(self) -> bool:
        for seat, row in enumerate(ROWS):
            self._put(DRAWS[seat], self._gathered(seat))
            for stack in row:
                self._put(stack, ())
                if self.cards_left(seat) > 1:
                    self.move_top_card(DRAWS[seat], stack)
        self._coverable.clear()
        self._find_matches()
        return True

    def deadlocked(self) -> bool:
        if any(len(self._gathered(transfer.giver)) > ROW_LENGTH + 1 for transfer in self.transfers):
            return False  # cards are still changing hands, so the layouts do not repeat yet
        # With nobody playing, a flip only rotates each seat's cards, so the layouts repeat in a cycle.
        # Go through the whole cycle, looking for a layout with two cards of one rank.
        piles = [deque(card.rank for card in reversed(self._gathered(seat))) for seat in (0, 1)]
        for _ in range(len(piles[0]) * len(piles[1])):
            showing: list[int] = []
            for pile in piles:
                laid = min(ROW_LENGTH, len(pile) - 1)
                showing += (pile[i] for i in range(laid))
                pile.rotate(-laid)
            if len(set(showing)) < len(showing):
                return False
        return True

    def cards_left(self, seat: int) -> int:
        return len(self.piles[DRAWS[seat]].cards)

    def hint_place(self, move: Move) -> Place:
        return move.target

    def play_key(self, move: Move) -> Hashable:
        return move.target

    def _give_card(self, giver: int, taker: int) -> bool:
        """From one draw pile to the other. The giver has to play their last card themselves."""
        if self.cards_left(giver) <= 1:
            return False
        self.move_top_card(DRAWS[giver], DRAWS[taker])
        return True

    def _gathered(self, seat: int) -> list[Card]:
        """A seat's draw pile with their row's stacks put under it, the first stack nearest the top."""
        return [card for place in (*reversed(ROWS[seat]), DRAWS[seat]) for card in self.piles[place].cards]

    def _find_matches(self) -> None:
        """Mark the stacks whose top cards share a rank. Each stays coverable until it is covered."""
        tops = {stack: cards[-1].rank for stack in STACKS if (cards := self.piles[stack].cards)}
        ranks = list(tops.values())
        self._coverable.update(stack for stack, rank in tops.items() if ranks.count(rank) > 1)
