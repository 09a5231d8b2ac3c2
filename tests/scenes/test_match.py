from cabinet.scenes.play.lineup import Lineup
from cabinet.scenes.play.match import MatchRunner


def test_any_flow_can_play_matches_without_a_visit(new_cabinet):
    winners = []

    def two_match_tournament(machine):
        for seat in (0, 1):
            runner = MatchRunner(machine, Lineup.offered(machine.settings).joined_by(seat))
            yield from runner.play()
            winners.append(runner.match.winner)

    cabinet = new_cabinet({"match.format": "single", "coins.free_play": False}, opening=two_match_tournament)
    cabinet.play_round("p1")
    cabinet.play_round("p2")

    assert (winners, cabinet.screen) == ([0, 1], "attract")
    assert [cabinet.scores()["audits"][name] for name in ("matches", "credits_spent")] == [2, 0]
