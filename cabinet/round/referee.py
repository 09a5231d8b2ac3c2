"""The rulings: presses and timers in, events out. It cannot tell a CPU's finger from a person's."""

from collections.abc import Callable, Sequence
from functools import partial

from cabinet.clock import MS, SECOND
from cabinet.panel import DEAD, PILE_KEYS, Change, Key
from cabinet.round import events
from cabinet.round.legal_moves import LegalMoves
from cabinet.round.seat import OVERLAP_US, Occupant, Seat
from cabinet.round.snapshot import Phase
from cabinet.round.stalling import StallingRule
from cabinet.rules.cards import Place
from cabinet.rules.game import Call, Ending, Game, Handover, Move, Outcome, Refusal, RoundResult, Slap

NEVER = 1 << 62
DEAL_US = 1200 * MS
COUNTDOWN_US = 1800 * MS
STUCK_US = 1500 * MS
HINT_US = 5 * SECOND
FORCED_FLIP_US = 10 * SECOND
CALL_US = 2 * SECOND
CUE_US = 500 * MS
SLAP_US = 3 * SECOND


class Referee:
    """Runs one round. The caller keeps time: it calls `tick` at `due_us`, before any press that late."""

    def __init__(
        self, game: Game, seating: Sequence[Occupant], *, start_us: int, facing: bool, patient: bool
    ) -> None:
        self.game = game
        self.seats = [Seat(number, game, facing=facing) for number in range(game.seats)]
        self.legal_moves = [LegalMoves(number, game) for number in range(game.seats)]
        self.stalling = StallingRule(seating)
        self.events: list[events.RoundEvent] = []
        self.result: events.Ended | None = None
        self.now_us = start_us
        self.due_us = start_us
        self.go_us: int | None = None
        self.live = False  # whether plays are being judged
        self.hinting = False
        self.changes = 0  # goes up whenever a watching player has reason to look again
        self.slap: Slap | None = None
        self._patient = patient
        self._patience = 2 if game.rules.gentle else 1
        self._alarms: list[tuple[int, Callable[[], None]]] = []
        self._lay_out()
        self._find_due()

    def tick(self) -> None:
        """Run the one timer that is due."""
        self.now_us = self.due_us
        for legal_moves in self.legal_moves:
            if legal_moves.chain and legal_moves.chain.until_us <= self.now_us and not self._patient:
                legal_moves.chain = None
        if self._alarms and self._alarms[0][0] <= self.now_us:
            self._alarms.pop(0)[1]()
        self._find_due()

    def take(self, t_us: int, change: Change, number: int, key: Key) -> None:
        """Judge one signal from a seat's panel."""
        self.now_us = t_us
        seat = self.seats[number]
        if change is Change.RELEASE:
            seat.release(key)
        elif change is Change.PRESS:
            changes = self.changes
            self._press(seat, key)
            if self.changes != changes:
                self._find_due()
        else:
            seat.set_dead(key, change in DEAD)

    # Buttons

    def _press(self, seat: Seat, key: Key) -> None:
        if key in seat.dead:
            seat.set_dead(key, False)
        seat.down.add(key)
        self.stalling.pressed(seat.number)
        if seat.locked(self.now_us):
            return
        if key in PILE_KEYS:
            self._press_pile(seat, key)
        elif self.slap and not seat.piles:
            self._slapped(self.slap, seat.number, self.slap.smaller)
        elif key in seat.columns and (self.live or self.phase is Phase.COUNTDOWN):
            self._press_hand(seat, key)

    def _press_pile(self, seat: Seat, key: Key) -> None:
        piles = seat.piles[key]
        if self.live and seat.picked:
            seat.hold(key, self.now_us + OVERLAP_US)
            self._attempt(seat, seat.columns[seat.picked], piles)
            return
        seat.hold(key, self.now_us)
        if slap := self.slap:
            self._slapped(slap, seat.number, slap.piles[piles[0]] if len(piles) == 1 else slap.smaller)
        elif self.phase is Phase.CALL and seat.number == self.focus and seat.calling:
            self._called(seat.number)

    def _press_hand(self, seat: Seat, key: Key) -> None:
        columns = seat.columns[key]
        picked = seat.columns[seat.picked] if seat.picked else ()
        if self.live and (shift := self.game.shift_for(seat.number, picked, columns)):
            if any(shift.source in self.game.under(seat.number, column) for column in picked):
                seat.picked = None
            self.game.carry(shift.source, shift.target)
            self.events.append(events.Moved(self.now_us, *shift))
            self._review(seat.number)
            if self.phase is Phase.PLAY and not self._able():
                self._stuck()
        elif not any(self.game.under(seat.number, column) for column in columns):
            seat.picked = None
        elif self.live and (piles := seat.armed(self.now_us)):
            self._attempt(seat, columns, piles)
        else:
            seat.picked = key
            self.events.append(events.Picked(self.now_us, seat.number))

    def _attempt(self, seat: Seat, columns: Sequence[int], piles: Sequence[int]) -> None:
        seat.picked = None
        game = self.game
        moves = [m for pile in piles for column in columns for m in game.meanings(seat.number, column, pile)]
        legal = self.legal_moves[seat.number].plays
        if move := next((move for move in moves if move in legal), None):
            seat.forgive()
            self._play(move)
        elif moves:
            self._refuse(seat, moves)

    def _refuse(self, seat: Seat, moves: Sequence[Move]) -> None:
        """Give the kindest reason that any meaning of the press has."""
        now_us, legal_moves = self.now_us, self.legal_moves[seat.number]
        legal_moves.chain = None
        self.changes += 1
        for move in moves:
            reason = self.game.refusal(move)
            if reason and reason is not Refusal.WRONG_CARD:
                self.events.append(events.Refused(now_us, *move, reason))
                return
            if lapse := legal_moves.excuse(move, now_us):
                self.events.append(events.Refused(now_us, *move, Refusal.TOO_LATE))
                if lapse.rival is not None:
                    margin_us = now_us - lapse.t_us
                    self.events.append(events.Raced(now_us, lapse.rival, move.seat, move.target, margin_us))
                return
        seat.lock_out(now_us)
        self.events.append(events.Refused(now_us, *moves[0], Refusal.WRONG_CARD))

    def _play(self, move: Move) -> None:
        now_us, own = self.now_us, self.legal_moves[move.seat]
        card, reaction_us = self.game.piles[move.source].cards[-1], now_us - own.since_us
        threats = [rival for rival in self.legal_moves if rival.plays and rival is not own]
        outcome = self.game.play(move)
        for legal_moves in self.legal_moves:
            legal_moves.follow(move, now_us)
        self.stalling.played(move.seat)
        self._review(move.seat)
        blocked = outcome is None and any(not rival.plays for rival in threats)
        self.events.append(
            events.Played(
                now_us, move.seat, card, move.source, move.target, own.chain_length, reaction_us, blocked
            )
        )
        self._follow(outcome, move.seat)

    # Phases

    def _enter(self, phase: Phase, for_us: int | None = None, focus: int | None = None) -> None:
        self.phase, self.focus = phase, focus
        self.phase_from_us = self.now_us
        self.phase_until_us = None if for_us is None else self.now_us + for_us
        self._alarms = []
        self.changes += 1

    def _after(self, delay_us: int, action: Callable[[], None]) -> None:
        """Set a timer. Each phase sets its own, soonest first."""
        self._alarms.append((self.now_us + delay_us, action))

    def _find_due(self) -> None:
        self.due_us = self._alarms[0][0] if self._alarms else NEVER
        for legal_moves in () if self._patient else self.legal_moves:
            if legal_moves.chain and legal_moves.chain.until_us < self.due_us:
                self.due_us = legal_moves.chain.until_us

    def _lay_out(self) -> None:
        self._enter(Phase.DEAL, DEAL_US)
        self.events.append(events.Dealt(self.now_us))
        self._after(DEAL_US, self._count_down)

    def _count_down(self) -> None:
        self._enter(Phase.COUNTDOWN, COUNTDOWN_US)
        self._count(3)
        self._after(COUNTDOWN_US // 3, partial(self._count, 2))
        self._after(COUNTDOWN_US * 2 // 3, partial(self._count, 1))
        self._after(COUNTDOWN_US, self._go)

    def _count(self, number: int) -> None:
        self.events.append(events.Counted(self.now_us, number))

    def _go(self) -> None:
        if self.go_us is None:
            self.go_us = self.now_us
        self.game.start()
        self.events.append(events.Started(self.now_us))
        self._review(None)
        self._play_on()

    def _review(self, by: int | None) -> None:
        self.changes += 1
        for legal_moves in self.legal_moves:
            legal_moves.review(self.now_us, by)

    def _able(self) -> list[int]:
        return [
            seat
            for seat, legal_moves in enumerate(self.legal_moves)
            if legal_moves.plays or legal_moves.side_moves
        ]

    def _play_on(self) -> None:
        self.live, self.hinting = True, False
        if not self._able():
            self._stuck()
            return
        if self.phase is not Phase.PLAY:
            self._enter(Phase.PLAY)
        self._alarms = []
        self._after(HINT_US * self._patience, self._hint)
        if not self._patient:
            self._after(FORCED_FLIP_US * self._patience - STUCK_US, self._stuck)

    def _hint(self) -> None:
        self.hinting = True

    def _stuck(self) -> None:
        """Count down to a flip. A play in the meantime calls it off."""
        forced = bool(self._able())
        if not forced and self.game.deadlocked():
            self._end(RoundResult(self.game.fewest_cards(range(self.game.seats)), Ending.DEADLOCK))
            return
        self._enter(Phase.STUCK, STUCK_US)
        self.events.append(events.Stuck(self.now_us, forced))
        self._after(STUCK_US, self._flip)

    def _flip(self) -> None:
        able = self._able()
        self.events.append(events.Flipped(self.now_us, bool(able), self.game.flip()))
        for legal_moves in self.legal_moves:
            legal_moves.chain = None
        self._review(None)
        loser = self.stalling.flipped(able)
        if loser is None:
            self._play_on()
        else:
            others = [seat for seat in range(self.game.seats) if seat != loser]
            self._end(RoundResult(self.game.fewest_cards(others), Ending.FORFEIT))

    # Going out

    def _follow(self, outcome: Outcome, seat: int) -> None:
        if outcome is None:
            self._play_on()
            return
        self._freeze()
        match outcome:
            case RoundResult():
                self._end(outcome)
            case Call():
                self._enter(Phase.CALL, CALL_US, seat)
                self._after(CALL_US, partial(self._missed, outcome, seat))
                if self.seats[seat].calling:
                    self._called(seat)
            case Slap():
                self._enter(Phase.SLAP_CUE, CUE_US, seat)
                self._after(CUE_US, partial(self._open_slap, outcome, seat))
            case Handover():
                self._enter(Phase.PLAY)  # long enough to see the last card land
                self._after(CUE_US, lambda: self._next_layout(outcome.settle()))

    def _freeze(self) -> None:
        self.live = self.hinting = False
        self.stalling.clear()
        for seat, legal_moves in zip(self.seats, self.legal_moves, strict=True):
            seat.stand_down(self.now_us)
            legal_moves.close()

    def _called(self, seat: int) -> None:
        self.events.append(events.Called(self.now_us, seat, True))
        self._end(RoundResult(seat, Ending.OUT))

    def _missed(self, call: Call, seat: int) -> None:
        self.events.append(events.Called(self.now_us, seat, False))
        if result := call.miss():
            self._end(result)
        else:
            self._review(None)
            self._play_on()

    def _open_slap(self, slap: Slap, seat: int) -> None:
        self.slap = slap
        self._enter(Phase.SLAP, SLAP_US, seat)
        self._after(SLAP_US, partial(self._slapped, slap, seat, slap.smaller))

    def _slapped(self, slap: Slap, seat: int, pile: Place) -> None:
        self.slap = None
        self.events.append(events.Slapped(self.now_us, seat, pile, len(self.game.piles[pile].cards)))
        self._next_layout(slap.take(seat, pile))

    def _next_layout(self, result: RoundResult | None) -> None:
        if result:
            self._end(result)
        else:
            self._lay_out()

    def _end(self, result: RoundResult) -> None:
        self._freeze()
        for seat in self.seats:
            seat.down.clear()  # the releases to come belong to whatever follows the round
        self._enter(Phase.OVER, focus=result.winner)
        cards_left = tuple(map(self.game.cards_left, range(self.game.seats)))
        self.result = events.Ended(self.now_us, result.winner, result.reason, cards_left)
        self.events.append(self.result)
