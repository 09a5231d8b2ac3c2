"""The order of attract mode's scenes."""

from collections.abc import Iterator
from itertools import count

from cabinet.i18n import _
from cabinet.rules.presets import PRESETS, PresetId, preset_name
from cabinet.scenes.attract.demos import ClosestFinish, Demo, DemoGame, RecordRound
from cabinet.scenes.attract.how_to_play import HowToPlay
from cabinet.scenes.attract.pages import (
    AttractScene,
    GameParade,
    MeetTheRivals,
    Notices,
    Ratings,
    Records,
    Rivalries,
    Title,
)
from cabinet.scenes.machine import Machine
from cabinet.settings import Settings
from cabinet.settings.game import MatchSettings, RuleSettings
from cabinet.storage.records.leaderboards import PLACES

_BOARDS_PER_LOOP = 2
_RIVALRIES_SHOWN = 3
_RECENT_RIVALS = 30  # only the latest players, so that the rivalries shown are live ones


def attract_scenes(machine: Machine) -> Iterator[AttractScene]:
    """Never ends. Each loop shows the next game and the next boards."""
    demos = count()
    for loop in count():
        if notices := machine.notices():
            yield Notices(machine, notices)
        yield Title(machine)

        races = list(machine.recent_races)  # if people have had none, the CPUs' will do
        score, replay = machine.records.champion(), machine.records.champion_replay()
        # A round's buttons line up with its piles only in the layout in which it was played.
        if score and replay and replay.facing == machine.facing and loop % 3 == 1:
            yield RecordRound(machine, score, replay)
        else:
            games = _demo_games(machine.settings)
            demo = Demo(machine, games[next(demos) % len(games)])
            yield demo
            races = races or [(race, demo.presenter.names) for race in [demo.closest_race()] if race]
        yield HowToPlay(machine)
        if races:
            yield ClosestFinish(machine, *min(races, key=lambda named: named[0].margin_us))

        boards = list(machine.records.boards().items())
        for turn in range(min(_BOARDS_PER_LOOP, len(boards))):
            yield Records(machine, *boards[(loop * _BOARDS_PER_LOOP + turn) % len(boards)])
        yield MeetTheRivals(machine)
        yield from _player_pages(machine)
        yield GameParade(machine)


def _player_pages(machine: Machine) -> Iterator[AttractScene]:
    if ranked := machine.records.roster.ranked():
        yield Ratings(machine, ranked[:PLACES])
    roster = machine.records.roster
    rivalries = roster.rivalries(among=roster.recent(_RECENT_RIVALS))[:_RIVALRIES_SHOWN]
    if rematched := [rivalry for rivalry in rivalries if rivalry.score.matches > 1]:
        yield Rivalries(machine, rematched)


def _demo_games(settings: Settings) -> list[DemoGame]:
    """The owner's rules first, then each preset, then the variants that no preset has."""
    games = [
        *(DemoGame(preset.name, preset.rules, preset.match) for preset in PRESETS),
        DemoGame(_("Four players"), RuleSettings(), MatchSettings("single"), seats=4),
        DemoGame(
            _("Ace is low"), RuleSettings(wraparound=False, recycle="turn_over"), MatchSettings("first_to", 3)
        ),
        DemoGame(_("Three players"), RuleSettings(), MatchSettings("single"), seats=3),
        DemoGame(_("Draw your own"), RuleSettings(hand_size=7, auto_draw=False), MatchSettings("points", 50)),
    ]
    house_rules = DemoGame(preset_name(PresetId.HOUSE_RULES), settings.rules, settings.match)
    owners = next((game for game in games if game.rules == settings.rules), house_rules)
    return [owners, *(game for game in games if game is not owners)]
