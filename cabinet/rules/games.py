"""The games, by the name that `rules.game` gives them."""

from collections.abc import Sequence
from random import Random

from cabinet.errors import BadInput
from cabinet.rules.california import California
from cabinet.rules.game import Deal, Game, Transfer
from cabinet.rules.speed import Speed
from cabinet.rules.spit import Spit
from cabinet.settings.game import RuleSettings

GAMES: dict[str, type[Game]] = {"speed": Speed, "california": California, "spit": Spit}


def new_game(
    rules: RuleSettings, seats: int, seed: int, deal: Deal | None = None, transfers: Sequence[Transfer] = ()
) -> Game:
    """Start a round from a fresh shuffle, or from `deal` if one is given.

    The deal and the later shuffles have separate random generators, so a replay that supplies the deal gets
    the same later shuffles.
    """
    game_class = GAMES[rules.game]
    if not 2 <= seats <= game_class.max_seats:
        seat_range = "2" if game_class.max_seats == 2 else f"2 to {game_class.max_seats}"
        raise BadInput(f'rules.game = "{rules.game}" is for {seat_range} players, not {seats}.')
    if deal is None:
        deal = game_class.deal(rules, seats, Random(f"deal {seed}"))
    game = game_class(rules, seats, deal, Random(f"shuffles {seed}"))
    game.transfers = tuple(transfers)
    return game
