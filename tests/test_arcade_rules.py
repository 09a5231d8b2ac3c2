from tests import arcade_rules


def test_no_order_of_presses_loses_a_round_a_credit_or_a_record():
    reached = arcade_rules.run(examples=40, random_seed=1)
    situations = "stranger owner given_up challenges records refunds known_results party_results"
    assert [name for name in situations.split() if not reached[name]] == []
