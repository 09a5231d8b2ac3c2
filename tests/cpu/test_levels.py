import pytest

from cabinet.clock import MS
from cabinet.cpu.levels import adapt
from cabinet.round.stats import PlayStats
from cabinet.settings.game import RuleSettings
from cabinet.table import Occupant, Table


@pytest.mark.parametrize("pace_ms", [500, 2500])
def test_the_adaptive_opponent_settles_at_the_player_s_pace(pace_ms):
    opponent, won = adapt(None, None, 0, False), []
    for seed in range(30):
        seating = [Occupant("medium", pace_us=pace_ms * MS), opponent]
        table, stats = (
            Table(RuleSettings(), seating, seed=seed, start_us=0, facing=True, recorded=False),
            PlayStats(2),
        )
        won.append(table.play_out().winner == 0)
        for event in table.take_events():
            stats.note(event)
        opponent = adapt(opponent, stats, 0, won[-1])
    assert 0.7 < opponent.pace_us / (pace_ms * MS) < 1.4
    assert 9 <= sum(won) <= 21


def test_it_quickens_for_a_loss_and_slows_for_a_win_within_limits():
    first = adapt(None, None, 0, False)
    assert (
        adapt(first, PlayStats(2), 0, True).pace_us
        < first.pace_us
        < adapt(first, PlayStats(2), 0, False).pace_us
    )
    assert adapt(Occupant("expert", pace_us=300 * MS), None, 0, True) == Occupant("expert", pace_us=300 * MS)
    assert adapt(Occupant("easy", pace_us=4000 * MS), None, 0, False) == Occupant("easy", pace_us=4000 * MS)
