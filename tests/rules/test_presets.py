import typing

from cabinet.cpu.strategy import STRATEGIES
from cabinet.rules.games import GAMES
from cabinet.rules.presets import PRESETS, max_seats
from cabinet.scenes.tutorial.lessons import LESSONS
from cabinet.settings.game import VARIANTS_OF, RuleSettings, find_conflict


def test_every_preset_is_a_valid_mix():
    assert [find_conflict(preset.rules, preset.match) for preset in PRESETS] == [None] * len(PRESETS)


def test_only_speed_seats_more_than_two():
    assert {p.name: max_seats(p.rules) for p in PRESETS if p.rules.game != "speed"} == {
        "California": 2,
        "Spit": 2,
    }
    assert max_seats(RuleSettings()) == 4


def test_every_game_is_in_every_registry():
    names = set(typing.get_args(typing.get_type_hints(RuleSettings)["game"]))
    assert names == set(GAMES) == set(STRATEGIES) == set(VARIANTS_OF) == {p.rules.game for p in PRESETS}
    assert names == set(LESSONS)
