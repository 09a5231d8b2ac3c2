import pytest

from tests import arcade_rules

CABINET = {
    "paid": True,
    "per_credit": 1,
    "opponent": "easy",
    "length": "single",
    "game": "speed",
    "service_pin": 7,
    "deals": 1,
    "opening": "p1",
    "known": False,
    "plays": False,
    "games": (),
}
WAIT = ("idle", {"seconds": 130})


@pytest.mark.parametrize("examples", [10, pytest.param(30, marks=pytest.mark.thorough)])
def test_no_order_of_presses_loses_a_round_a_credit_or_a_record(examples):
    assert arcade_rules.run(examples, random_seed=1)["rounds"] >= examples


@pytest.mark.parametrize(
    ("situations", "changes", "steps"),
    [
        (
            "stranger challenges",
            {"paid": False},
            [("a_stranger_s_presses_change_nothing", {"keys": ["right"] * 3, "gap_ms": 300})],
        ),
        ("owner refunds", {}, [("press_the_service_button", {})]),
        ("owner refunds", {}, [("cut_the_power", {})]),
        ("service_credits", {}, [("add_a_service_credit_or_collect", {"collects": False})]),
        ("collections", {}, [("add_a_service_credit_or_collect", {"collects": True})]),
        ("rounds", {"opening": None}, [("choose_a_game_and_a_length", {"games": 6, "lengths": 4})]),
        ("sleeps", {"opening": None}, [("let_it_sleep", {}), ("insert_coins", {"count": 2})]),
        ("given_up", {}, [("pause", {"player": "p1", "then_leave": True})]),
        ("records", {"opening": "p1 p2", "plays": True}, [WAIT]),
        ("records known_results", {"opening": "p1 p2", "known": True, "plays": True}, [WAIT]),
        ("party_results", {"opening": "Knock-out", "plays": True}, [WAIT]),
    ],
)
def test_the_steps_can_reach_each_situation_that_the_rules_are_about(situations, changes, steps):
    """Scripted, since which of them a short random run reaches depends on its seed."""
    reached = arcade_rules.run_script([("switch_on", CABINET | changes), *steps])
    assert [name for name in situations.split() if not reached[name]] == []
