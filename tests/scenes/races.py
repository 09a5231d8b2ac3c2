"""Steps of a round between two people: a race, and the way to its end."""

from cabinet.round.snapshot import Phase


def stage_a_race(cabinet, margin_ms):
    """Play on until both have a card for one pile. Player 2 then gets there first, by this margin."""
    while not cabinet.scene.presenter.race:
        assert not cabinet.scene.result, "this deal has no race in it"
        plays = cabinet.plays("p1") if cabinet.snapshot.phase is Phase.PLAY else []
        if presses := next(_rival_plays(cabinet), None) if plays else None:
            (late_card, late_pile), (card, pile) = presses
            cabinet.tap_each(late_card, card, gap_ms=100)
            cabinet.hold(pile, ms=margin_ms)
            cabinet.hold(late_pile)
            cabinet.let_go(pile, late_pile)
        elif plays := plays or cabinet.plays("p2"):
            cabinet.tap_each(*plays[0], gap_ms=200)
        else:
            cabinet.advance(ms=200)


def _rival_plays(cabinet):
    opposite = {"left": "right", "right": "left"}
    for late in cabinet.plays("p1"):
        side = late[1].removeprefix("p1.")
        same_pile = "p2." + (opposite[side] if cabinet.machine.facing else side)
        yield from ((late, first) for first in cabinet.plays("p2") if first[1] == same_pile)


def play_down_to(cabinet, cards):
    """Until someone has only this many cards. Player 2 plays only when player 1 cannot."""
    for turn in range(5000):
        if cabinet.scene.result or min(seat.cards_left for seat in cabinet.snapshot.seats) <= cards:
            return
        plays = cabinet.plays("p1") or cabinet.plays("p2")
        if plays and cabinet.snapshot.phase is Phase.PLAY:
            cabinet.tap_each(*plays[turn % len(plays)], gap_ms=100)
        else:
            cabinet.advance(ms=100)
    raise AssertionError("the round never ended")


def play_to_the_last_card(cabinet):
    """Gives the time of the round's result."""
    play_down_to(cabinet, 0)
    return cabinet.scene.finished_us
