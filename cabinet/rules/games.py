"""The games, by the name that `rules.game` gives them."""

from random import Random

from cabinet.errors import BadInput
from cabinet.rules.california import California
from cabinet.rules.game import Deal, Game
from cabinet.rules.speed import Speed
from cabinet.rules.spit import Spit
from cabinet.settings.game import RuleSettings

GAMES: dict[str, type[Game]] = {"speed": Speed, "california": California, "spit": Spit}


def new_game(rules: RuleSettings, seats: int, seed: int, deal: Deal | None = None) -> Game:
    """Deal a round, or take a staged deal. Later shuffles are the same either way."""
    kind = GAMES[rules.game]
    if not 2 <= seats <= kind.max_seats:
        room = "2" if kind.max_seats == 2 else f"2 to {kind.max_seats}"
        raise BadInput(f'rules.game = "{rules.game}" is for {room} players, not {seats}.')
    if deal is None:
        deal = kind.deal(rules, seats, Random(f"deal {seed}"))
    return kind(rules, seats, deal, Random(f"shuffles {seed}"))
