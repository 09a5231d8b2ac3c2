"""The order of a party's scenes: who is playing, match after match, and the champion."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from cabinet.i18n import _
from cabinet.panel import Key
from cabinet.rules.knockout import Knockout
from cabinet.rules.match import Match
from cabinet.rules.winner_stays import WinnerStays
from cabinet.scenes.choice import cycle
from cabinet.scenes.machine import Machine
from cabinet.scenes.names import game_and_length
from cabinet.scenes.party.pages import Champion, Entrants, PartyAction, PartyPage, UpNext
from cabinet.scenes.party.party import Entrant, Party
from cabinet.scenes.party.saving import save_party, saved_party
from cabinet.scenes.picker import Option, Picker, WalkedAway, in_order
from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.play.match import MatchRunner
from cabinet.scenes.players.sign_in import choose_player
from cabinet.scenes.results.page import Results
from cabinet.scenes.results.pending_scores import PendingScores
from cabinet.scenes.scene import Flow

_BOTH_PANELS = (0, 1)
_KNOCKOUT, _WINNER_STAYS = "knockout", "winner_stays"


def new_party(machine: Machine, lineup: Lineup) -> Flow[None]:
    """Ask what kind and who, and play it, at the game in `lineup`. Raises WalkedAway."""
    entrants: Sequence[Entrant] = [Entrant.of(player) for player in lineup.players.values()]
    while kind := (yield from _ask_kind(machine, lineup)):
        page = yield from _enter(machine, kind.label, entrants, lineup)
        entrants, lineup = page.entrants, page.lineup  # "Back" keeps them, for the other kind of party
        if page.choice is PartyAction.GO:
            order: Knockout | WinnerStays = WinnerStays(tuple(range(len(entrants))))
            if kind.value == _KNOCKOUT:
                entrants, order = _seeded(machine, entrants), Knockout(len(entrants))
            party = Party(tuple(entrants), order, lineup.preset, Match.begin(lineup.length, 2), lineup.even)
            yield from PartyFlow(machine, party).flow()
            return


def _ask_kind(machine: Machine, lineup: Lineup) -> Flow[Option[str] | None]:
    options = [
        Option(_WINNER_STAYS, _("Winner stays"), _("A queue and a streak"), picture="queue"),
        Option(_KNOCKOUT, _("Knock-out"), _("One champion"), picture="bracket"),
    ]
    note = (
        _("Starting one ends the party that is waiting")
        if saved_party(machine.records)
        else game_and_length(lineup.preset, lineup.length)
    )
    kind = yield from Picker(machine, _BOTH_PANELS, _("A party"), in_order(*options), note=note).ask()
    return next((option for option in options if option.value == kind), None)


def _enter(machine: Machine, heading: str, entrants: Sequence[Entrant], lineup: Lineup) -> Flow[Entrants]:
    """Gives the page as it was when "Start" or "Back" was pressed."""
    while True:
        page = Entrants(machine, heading, entrants, lineup)
        yield from _show(page)
        if page.choice in (PartyAction.GO, PartyAction.BACK):
            return page
        if page.choice is PartyAction.CHANGE_LENGTH:
            lineup = replace(lineup, length=cycle(page.lengths, lineup.length))
        elif page.choice is PartyAction.REMOVE:
            entrants = entrants[:-1]
        elif entrant := (yield from _newcomer(machine, page, entrants, entrants)):
            entrants = [*entrants, entrant]


def _show(page: PartyPage) -> Flow[None]:
    yield page
    if page.choice is None:
        raise WalkedAway


def _newcomer(
    machine: Machine, page: PartyPage, present: Sequence[Entrant], everyone: Sequence[Entrant]
) -> Flow[Entrant | None]:
    """`everyone` includes those who have left, whose guest numbers are not used again."""
    if page.choice is PartyAction.ADD_GUEST:
        names = {other.name for other in everyone}
        return next(guest for guest in map(Entrant.guest, count(1)) if guest.name not in names)
    taken = [entrant.player for entrant in present if entrant.player]
    player = yield from choose_player(machine, page.chooser, _("Who is playing?"), taken)
    return Entrant.of(player) if player else None


def _seeded(machine: Machine, entrants: Sequence[Entrant]) -> list[Entrant]:
    """By rating, with the guests last. Equals are drawn by lot, so that no bye is bought."""

    def rating(entrant: Entrant) -> float:
        player = machine.records.roster.get(entrant.player)
        return player.rating.mean if player else 0

    return sorted(machine.rng.sample(entrants, len(entrants)), key=rating, reverse=True)


class PartyFlow:
    """Every change to the party is saved at once, down to each round's score."""

    def __init__(self, machine: Machine, party: Party) -> None:
        self._machine = machine
        self._save(replace(party, resting=False))

    def flow(self) -> Flow[None]:
        """Until the party ends or is stopped. Raises WalkedAway, and it then waits to be continued."""
        try:
            while (up := self._party.order.up) and (yield from self._next_step(up)):
                pass
        except WalkedAway:
            self._save(replace(self._party, resting=True))
            raise
        if self._party.resting:
            return
        save_party(self._machine.records, None)
        if (champion := self._party.order.champion) is not None:
            yield from _show(Champion(self._machine, self._party, champion))

    def _save(self, party: Party) -> None:
        self._party = party
        save_party(self._machine.records, party)

    def _next_step(self, up: tuple[int, int]) -> Flow[bool]:
        """False if the players have stopped the party."""
        self._keep_within_offer()
        page = UpNext(self._machine, self._party, up)
        yield from _show(page)
        if page.choice is PartyAction.GO:
            yield from self._play_match(up)
        elif page.choice is PartyAction.BACK:
            return not (yield from self._ask_to_stop())
        elif page.choice is PartyAction.REMOVE:
            yield from self._ask_who_is_missing(up)
        else:
            yield from self._join_the_queue(page)
        return True

    def _keep_within_offer(self) -> None:
        """The owner may have withdrawn the party's game, or begun to charge. Its match then starts again."""
        party, settings = self._party, self._machine.settings
        chosen = Lineup(party.preset, party.length, settings.play.opponent, even=party.even)
        if (offered := chosen.within_offer(settings)) != chosen:
            match = Match.begin(offered.length, 2)
            self._save(replace(party, preset=offered.preset, match=match, even=offered.even))

    def _play_match(self, up: tuple[int, int]) -> Flow[None]:
        machine, party = self._machine, self._party
        lineup = self._lineup(up)
        scores = PendingScores(machine)
        runner = MatchRunner(
            machine,
            lineup,
            credits=machine.credits_for(2),
            on_round=scores.add_round,
            on_score=lambda match: self._save(party.with_score(match)),
            score=party.match,
            handicap=lineup.starting_handicap(lineup.usual_reactions_us),
            in_party=True,
        )
        try:
            yield from runner.play(briefing=not party.match.rounds_played)
            if runner.abandoned:
                raise WalkedAway
            places = scores.take_new_places()
            yield from scores.sign()
        finally:
            scores.close()
        yield Results(machine, runner.summary(places), runner.challenge, in_party=True)

    def _lineup(self, up: tuple[int, int]) -> Lineup:
        party, roster = self._party, self._machine.records.roster
        lineup = replace(Lineup.offered(self._machine.settings), preset=party.preset, length=party.length)
        lineup = replace(
            lineup.with_even(party.even),
            nicknames={seat: party.entrants[one].name for seat, one in enumerate(up)},
        )
        for seat, entrant in enumerate(up):
            lineup = lineup.joined_by(seat).signed_in(seat, roster.get(party.entrants[entrant].player))
        return lineup

    def _ask_to_stop(self) -> Flow[bool]:
        options = in_order(
            Option(True, _("Later"), _("It waits on the setup screen"), symbol="…"),
            Option(False, _("End it"), _("This cannot be undone"), symbol="×"),
        )
        keep = yield from Picker(self._machine, _BOTH_PANELS, _("Stop the party?"), options).ask()
        if keep:
            self._save(replace(self._party, resting=True))
        return keep is not None

    def _ask_who_is_missing(self, up: tuple[int, int]) -> Flow[None]:
        party, order = self._party, self._party.order
        options: list[Option[int | Knockout]] = [
            Option(one, party.entrants[one].name, _("Take them out"), party.entrants[one].emblem)
            for one in up
        ]
        if isinstance(order, Knockout) and len(order.ready) > 1:
            options.append(Option(order.put_off(), _("Later"), _("Others play first"), symbol="…"))
        page = Picker(self._machine, _BOTH_PANELS, _("Who is not here?"), in_order(*options))
        choice = yield from page.ask()
        if isinstance(choice, Knockout):
            self._save(party.with_order(choice))
        elif choice is not None and (yield from self._confirm_removal(party.entrants[choice])):
            self._save(party.with_order(order.without(choice)))

    def _confirm_removal(self, entrant: Entrant) -> Flow[bool]:
        """Yes is on a button that the page before does not use, so that a double press takes nobody out."""
        detail = _("This cannot be undone") if isinstance(self._party.order, Knockout) else ""
        yes = {Key.RIGHT: Option(True, _("Yes"), detail, entrant.emblem)}
        heading = _("Take {name} out?").format(name=entrant.name)
        return bool((yield from Picker(self._machine, _BOTH_PANELS, heading, yes).ask()))

    def _join_the_queue(self, page: UpNext) -> Flow[None]:
        party, order = self._party, self._party.order
        if isinstance(order, WinnerStays):
            present = [party.entrants[one] for one in order.line]
            if entrant := (yield from _newcomer(self._machine, page, present, party.entrants)):
                party = replace(party, entrants=(*party.entrants, entrant))
                self._save(party.with_order(order.joined_by(len(party.entrants) - 1)))
