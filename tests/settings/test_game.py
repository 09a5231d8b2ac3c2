import pytest

from cabinet.settings.game import MatchSettings, RuleSettings, find_conflict


@pytest.mark.parametrize(
    ("game", "name", "value"),
    [
        ("california", "jokers", True),
        ("california", "wraparound", False),
        ("california", "matching_ranks", True),
        ("spit", "call_speed", True),
        ("spit", "hand_size", 6),
        ("spit", "auto_draw", False),
    ],
)
def test_a_rule_that_the_game_has_no_use_for_is_refused_with_both_named(game, name, value):
    first, second, message = find_conflict(RuleSettings(game=game, **{name: value}), MatchSettings())
    assert (first, second) == ("rules.game", f"rules.{name}")
    assert f'rules.game = "{game}"' in message
    assert f"Set rules.{name} = " in message


@pytest.mark.parametrize(("kind", "target"), [("best_of", 4), ("best_of", 51), ("first_to", 50)])
def test_a_length_that_does_not_suit_the_format_is_refused_with_both_named(kind, target):
    first, second, message = find_conflict(RuleSettings(), MatchSettings(kind, target))
    assert (first, second) == ("match.format", "match.target")
    assert f'match.format = "{kind}" with match.target = {target}' in message


def test_points_run_to_fifty_unless_told_otherwise():
    assert [MatchSettings("points").target, MatchSettings("points", 30).target] == [50, 30]
