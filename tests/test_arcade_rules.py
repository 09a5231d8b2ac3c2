from tests import arcade_rules


def test_no_order_of_presses_loses_a_round_a_credit_or_a_record():
    reached = arcade_rules.run(examples=40, random_seed=1)
    assert all(
        reached[name] for name in ("stranger", "owner", "given_up", "challenges", "records", "refunds")
    )
