"""Stages enough screens to show every message that a player can read, without playing to reach them.

`python -m tests.view.every_message CODE FOLDER` saves them as contact sheets, for a translator to look at.
"""

import sys
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path

import pygame

from cabinet.clock import SECOND
from cabinet.cpu.levels import LEVELS
from cabinet.i18n import _, decimal, ngettext, translated_into
from cabinet.panel import (
    ENTER,
    PANEL_KEYS,
    START,
    Button,
    Change,
    Control,
    Key,
    Signal,
)
from cabinet.round.events import Ended, Ending, Raced
from cabinet.round.seat import Occupant
from cabinet.round.snapshot import Phase
from cabinet.round.stats import PlayStats
from cabinet.rules.cards import card_named
from cabinet.rules.center import CENTERS
from cabinet.rules.knockout import Knockout
from cabinet.rules.match import Match
from cabinet.rules.presets import PRESETS
from cabinet.rules.winner_stays import WinnerStays
from cabinet.scenes.attract import pages as attract
from cabinet.scenes.attract.demos import ClosestFinish, Demo, RecordRound
from cabinet.scenes.attract.how_to_play import HowToPlay
from cabinet.scenes.attract.playlist import demo_games
from cabinet.scenes.challenge import Challenge
from cabinet.scenes.marks import Marks
from cabinet.scenes.name_entry import NameEntry
from cabinet.scenes.names import party_is_kept
from cabinet.scenes.offer import USUAL_LENGTHS, house_preset
from cabinet.scenes.party.pages import Champion, UpNext
from cabinet.scenes.party.party import Entrant, Party
from cabinet.scenes.photo_finish import PhotoFinish
from cabinet.scenes.play.cpu_offer import CpuOffer
from cabinet.scenes.play.lineup import ADAPTIVE, Lineup
from cabinet.scenes.play.pause import Paused
from cabinet.scenes.play.round import Round
from cabinet.scenes.players.player_page import PlayerPage
from cabinet.scenes.results.initials import Initials, PlacedScore
from cabinet.scenes.results.page import MatchSummary, PlayerNews, Results
from cabinet.scenes.results.remarks import Remark
from cabinet.scenes.results.scoreboard import Scoreboard
from cabinet.scenes.service_menu.dialogs import Message
from cabinet.scenes.service_menu.mapping import MappingPage
from cabinet.scenes.service_menu.page import Operator
from cabinet.scenes.setup.briefing import Briefing
from cabinet.scenes.setup.house_rules import HouseRules
from cabinet.scenes.setup.options import Options
from cabinet.scenes.setup.page import Setup
from cabinet.scenes.table.callouts import CalloutKind, ending_banner
from cabinet.scenes.table.replay_viewer import ReplayViewer
from cabinet.scenes.tutorial.lesson_scene import LessonScene
from cabinet.scenes.tutorial.lessons import LESSONS
from cabinet.settings.controls import KEYBOARD
from cabinet.settings.game import MatchSettings, RuleSettings
from cabinet.storage.records.leaderboards import BEST_CHAIN, LADDER, Leaderboard, Score
from cabinet.storage.records.match_results import NewBest, PlayerChange, SeatResult
from cabinet.storage.records.players import EMBLEMS, NAME_LENGTH, Best, PlayerError
from cabinet.storage.replays.races import Race
from cabinet.storage.replays.replay import Replay
from cabinet.table import Table
from cabinet.view.devices.keyboard import key_mark
from cabinet.view.render.box import Box
from cabinet.view.render.software import SurfaceOutput
from cabinet.view.scene_painter import ScenePainter
from tests.view.pictures import RoomyArtCache
from tests.view.tour import NAMES
from tests.virtual_cabinet import CabinetUnderTest

SIZE = (800, 480)
_KEYS = dict(zip((Button(seat, key) for seat in (0, 1) for key in PANEL_KEYS), "QWERTCVUIOP[←→", strict=True))
_AT_A_PC = Marks(_KEYS | {START: "1"}, frozenset({0, 1}), enter_or_click=True)
_ON_A_PANEL, _ON_PADS = Marks(), Marks(_KEYS)
_PLAY = (card_named("7C"), card_named("6H"))
_LONGEST_NAME = 3  # that player's id


def frames(language):
    """Yields a frame of each screen. It must be painted before the next is asked for."""
    with CabinetUnderTest({"screen.language": language}) as cabinet, translated_into(language):
        for number, name in enumerate(NAMES):
            cabinet.records.add_player(name, EMBLEMS[number])
        for winner in (0, 1, 0):
            seats = [SeatResult(_LONGEST_NAME, 1_200_000 + winner, 12, 21_500_000), SeatResult(2, 900_000)]
            cabinet.records.add_match_result(seats, winner, rated=True, sets_bests=True)
        for _step in _menus(cabinet):
            yield cabinet.director.describe()
        machine, lineup = cabinet.machine, Lineup.offered(cabinet.machine.settings).joined_by(0)
        machine.now_us = cabinet.director.now_us
        for scenes in (_attract_mode, _setup, _tables, _lessons, _breaks, _results, _party, _controls):
            for cabinet.director.scene in scenes(machine, lineup):
                yield cabinet.director.describe()
            machine.marks = _ON_A_PANEL
            machine.settings_store.change({"coins.free_play": True})
        yield cabinet.director.describe()._replace(input_error="?")
        known = lineup.signed_in(0, machine.records.roster.get(_LONGEST_NAME))
        cabinet.director.scene = _round(machine, lineup)
        for warning in ("", known.loss_warning(0), party_is_kept(), _("The match ends with no winner")):
            cabinet.scene.quit_warning = partial(str, warning)
            yield cabinet.director.describe()._replace(asking_to_quit=True)


def _menus(cabinet):
    """The pages that only a flow makes: signing in, a new name, and a party's questions."""
    cabinet.tap_each("p1.hand1")
    steps = (
        "hand3 right left hand5 hand1 hand1 hand5 left right left hand1",
        "hand4 hand5 hand1 hand1 left hand2 hand2 right left hand1",
        "hand4 hand5 hand2 hand2 hand2 hand2 right hand3 hand1",
    )
    for key in " ".join(steps).split():
        cabinet.tap(f"p1.{key}")
        cabinet.advance(ms=100)
        cabinet.stall(ms=600)
        yield


def _seconds_later(machine, seconds, make, *arguments, **options):
    """A scene that has been showing for a while."""
    machine.now_us -= round(seconds * SECOND)
    scene = make(machine, *arguments, **options)
    machine.now_us += round(seconds * SECOND)
    return scene


def _replay(machine):
    table = Table(RuleSettings(), [Occupant("expert"), Occupant("masher")], seed=1, start_us=0, facing=False)
    table.advance(600 * SECOND)
    return Replay.of(table)


def _attract_mode(machine, _lineup):
    roster = machine.records.roster
    for machine.marks in (_AT_A_PC, _ON_A_PANEL):
        yield _seconds_later(machine, 2, attract.Title)
    for seconds in (0, 4, 6, 9, 13):
        yield _seconds_later(machine, seconds, HowToPlay)
    for games in (["classic", "california"], []):
        machine.settings_store.change({"play.games": games})
        yield attract.WaysToPlay(machine)
    yield attract.MeetTheRivals(machine)
    yield attract.Notices(machine, ["?"])
    yield _seconds_later(machine, 2, attract.Ratings, roster.ranked())
    yield attract.Rivalries(machine, roster.rivalries())
    rivals = ("human", *LEVELS, ADAPTIVE, "masher")
    boards = [Leaderboard.fastest_win("speed", "House rules", rival) for rival in rivals]
    for board in (*boards, BEST_CHAIN, LADDER):
        yield attract.Records(machine, board, [Score(board, 12 * SECOND if board.game else 12, "ABC")] * 5)
    yield _seconds_later(machine, 5, ClosestFinish, Race(0, 1, 1200, 0, *_PLAY, _PLAY[0]), NAMES[1:3])
    for game in demo_games(machine.settings):
        demo = Demo(machine, game)
        demo.presenter.alert = demo.presenter.default_headline
        yield demo
    for coins in (1, 2):
        machine.settings_store.change(
            {"coins.free_play": False, "coins.per_credit": coins, "coins.price": "1 €"}
        )
        yield attract.MeetTheRivals(machine)
    machine.records.add_service_credit()
    yield attract.MeetTheRivals(machine)


def _setup(machine, lineup):
    known = machine.records.roster.get(_LONGEST_NAME)
    pair = lineup.joined_by(1).signed_in(0, known).signed_in(1, machine.records.roster.get(2))
    house = lineup.with_preset(house_preset(machine.settings))
    for opponent, preset, length in zip(
        (*LEVELS, ADAPTIVE, "ladder", "easy"),
        PRESETS,
        (*USUAL_LENGTHS, lineup.length, lineup.length),
        strict=True,
    ):
        chosen = replace(lineup.with_preset(preset), opponent=opponent, length=length)
        yield Setup(machine, chosen)
        yield Briefing(machine, chosen, chosen.starting_handicap({}))
    yield Setup(machine, house)
    yield (setup := Setup(machine, house))
    setup.press(Button(0, Key.HAND1), machine.now_us + SECOND)
    yield setup
    yield Setup(machine, replace(house, seats=4), party_waiting=True)
    yield Options(machine, lineup, 0, party_waiting=True)
    yield Setup(machine, pair.with_even(True), challenged=True)
    yield _seconds_later(machine, 12, Setup, lineup, taught=True)
    for chosen in (lineup, replace(pair, even=True, seats=4).with_hints_toggled(0)):
        yield Options(machine, chosen, 0)
    mixed = RuleSettings(wraparound=False, hand_size=7, auto_draw=False, recycle="turn_over", gentle=True)
    for rules in (RuleSettings(), mixed):
        yield HouseRules(machine, rules, 2)
    machine.marks = _AT_A_PC
    for rules, reactions_us in ((mixed, {}), (RuleSettings(game="spit", spit_rounds=0), {0: 3 * SECOND})):
        chosen = replace(pair, preset=replace(house.preset, rules=rules), even=True)
        yield Briefing(machine, chosen, chosen.starting_handicap(reactions_us))
    four = pair.joined_by(2).joined_by(3)
    yield (briefing := Briefing(machine, four, four.starting_handicap({})))
    for seat in range(3):
        briefing.press(Button(seat, Key.HAND1), 0)
        yield briefing
    yield Setup(machine, lineup)
    for player in (known, machine.records.roster.get(1)):
        yield PlayerPage(machine, 0, player)
    yield from _refused_names(machine)
    machine.settings_store.change({"coins.free_play": False})
    yield Setup(machine, four)


def _refused_names(machine):
    yield (entry := NameEntry(machine, 0, "", lambda _name: None))
    for typed in ("\n", "A" * (NAME_LENGTH + 1)):
        for character in typed:
            entry.type_character(ENTER if character == "\n" else character, 0)
        yield entry
    roster = machine.records.roster
    full = replace(roster, players=dict.fromkeys(range(1000), roster.get(1)))
    for names, name in ((roster, "\t"), (roster, ""), (roster, "A" * 20), (roster, NAMES[2]), (full, "A")):
        try:
            names.with_new_player(name, EMBLEMS[0])
        except PlayerError as error:
            entry.error = str(error)
            yield entry


def _round(machine, lineup, match=None):
    match = match or Match.begin(lineup.length, 2)
    return Round(machine, lineup, [Occupant()] * 2, match, {}, None, lineup.starting_handicap({}))


def _each_callout(scene):
    """The presenter's own samples have every digit in them, which no real number has."""
    digits = decimal(0.123456789, ".9f")
    for callout in sorted(scene.presenter.possible_callouts(), key=lambda callout: callout[:2]):
        title, detail = (text.replace(digits, "12") for text in callout[:2])
        scene.presenter.alert = callout._replace(title=title, detail=detail)
        yield scene


def _tables(machine, lineup):
    lineup = replace(lineup.joined_by(1), nicknames=dict.fromkeys((0, 1), NAMES[2]), even=True)
    scene = _round(machine, lineup, Match(lineup.length, (1, 0), 1))
    presenter, dealt = scene.presenter, scene.presenter.snapshot
    yield from _each_callout(scene)
    for machine.marks, kind in product((_AT_A_PC, _ON_PADS), (CalloutKind.CALL, CalloutKind.STILL_THERE)):
        presenter.alert = kind.format()
        yield scene
    seats = (replace(dealt.seats[0], chain=3), replace(dealt.seats[1], cards_left=5))
    presenter.snapshot, presenter.go_us = replace(dealt, phase=Phase.PLAY, seats=seats), machine.now_us
    scene.challenge = Challenge(machine, 2, [0])
    presenter.alert = None
    yield scene
    scene.challenge.take(Signal(machine.now_us, Change.PRESS, Button(1, Key.HAND1)))
    presenter.snapshot = replace(dealt, phase=Phase.SLAP)
    yield scene
    presenter.race, scene.challenge = Raced(machine.now_us, 0, 1, CENTERS[0], 1200), None
    yield scene
    endings = [(reason, 0, False) for reason in Ending] + [
        (Ending.OUT, 0, True),
        (Ending.DEADLOCK, None, False),
    ]
    for reason, winner, wins_match in endings:
        presenter.banner = ending_banner(reason, winner, NAMES[2], 0, wins_match=wins_match)
        yield scene
    machine.marks, replay = _ON_A_PANEL, _replay(machine)
    yield from _each_callout(ReplayViewer(machine, replay))
    scene = RecordRound(
        machine, Score(Leaderboard.fastest_win("speed", "Classic", "easy"), SECOND, "ABC"), replay
    )
    scene.presenter.alert = scene.presenter.default_headline
    yield scene


def _lessons(machine, _lineup):
    lessons = [(game, lesson) for game in LESSONS for lesson in LESSONS[game]]
    prompts = [(_ON_A_PANEL, "yellow_purple"), (_ON_PADS, "green_red"), (_AT_A_PC, "green_red")]
    for machine.marks, colors in (*prompts, (_ON_A_PANEL, "green_red")):
        machine.settings_store.change({"screen.pile_colors": colors})
        for game, lesson in lessons if (machine.marks, colors) == (_ON_A_PANEL, "green_red") else lessons[:2]:
            scene = LessonScene(machine, RuleSettings(game=game), lesson, 0)
            scene.presenter.skip_keys = {0: (Key.HAND1, Key.HAND5)}
            own = islice(scene.presenter.possible_callouts(), len(scene.to_press) + 1)
            for scene.presenter.default_headline in dict.fromkeys(own):
                yield scene


def _breaks(machine, lineup):
    pair, match = replace(lineup.joined_by(1), nicknames={0: NAMES[2]}), Match.begin(lineup.length, 2)
    yield Paused(machine, pair, match, 0, {0: 1, 1: 2})
    yield _seconds_later(machine, 100, Paused, pair, match, None, {})
    yield (paused := Paused(machine, lineup, match, 0, {}))
    paused.challenge = Challenge(machine, 2, [0])
    paused.challenge.waiting.add(1)
    for paused.asking in (None, Key.LEFT, Key.HAND3):
        yield paused
    for machine.marks, has_left in product((_ON_A_PANEL, _AT_A_PC), (False, True)):
        yield CpuOffer(machine, pair, match, 0, has_left=has_left, walkover=machine.marks is _AT_A_PC)
        yield _seconds_later(machine, 2, PhotoFinish, Race(0, 1, 1200, 0, *_PLAY, _PLAY[0]), pair.names)
    for winner in (0, None):
        points = Match.begin(MatchSettings("points", 50), 2)
        yield Scoreboard(machine, pair, points, Ended(0, winner, Ending.OUT, (0, 3)), machine.now_us)


def _results(machine, lineup):
    known = machine.records.roster.get(_LONGEST_NAME)
    won, lost = (Match(lineup.length, scores, 2) for scores in ((2, 0), (0, 2)))
    boards = (Leaderboard.fastest_win("speed", "Classic", "easy"), BEST_CHAIN, LADDER)
    scores = [Score(board, 12 * SECOND if board.game else 12, "ABC") for board in boards]
    stats = PlayStats(2)
    stats.margins_us.append(1200)

    def results(lineup, match, news, leaver="", **options):
        summary = MatchSummary(
            lineup, match, stats if lineup.seats == 2 else PlayStats(4), news, leaver=leaver
        )
        return Results(machine, summary, Challenge(machine, 2, [0, 1]), **options)

    def news(remark, change=None, places=(), play=None):
        return PlayerNews(change, places, Remark(remark.format(seconds=12, count=12, number=12), play))

    change = PlayerChange(known, known, (NewBest(Best.PACE, SECOND, 2 * SECOND),))
    pair = lineup.joined_by(1).signed_in(0, known).signed_in(1, machine.records.roster.get(2))
    slow = news(_("You missed this play for {seconds} s"), change, [PlacedScore(scores[0], 1)], _PLAY)
    slips = ngettext(
        "{count} wrong card cost you {seconds} s", "{count} wrong cards cost you {seconds} s", 12
    )
    yield results(pair, won, {0: slow, 1: news(slips)}, NAMES[2], in_party=True)
    remarks = (_("Your slowest pair took {seconds} s to spot"), _("You lost a race by {number} ms"))
    yield results(pair, Match(lineup.length, (1, 1), 3), dict(enumerate(map(news, remarks))))
    ladder = replace(lineup, opponent="ladder")
    for rung, match in ((1, won), (3, won), (3, lost)):
        yield results(ladder.at_rung(rung, unbroken=True), match, {0: slow})
    for chosen, match in ((lineup, lost), (replace(lineup, seats=4), Match(lineup.length, (2, 0, 0, 0), 2))):
        scene = results(chosen, match, {})
        scene.shows_stats = True
        yield scene
    for place, machine.marks in zip(range(1, 6), cycle((_ON_A_PANEL, _AT_A_PC))):
        yield Initials(machine, {0: [PlacedScore(score, place) for score in scores]}, {}, None, lineup.names)


def _party(machine, lineup):
    entrants = (
        *map(Entrant.of, machine.records.roster.alphabetical()[-2:]),
        *map(Entrant.guest, range(1, 15)),
    )
    start, begun = Match.begin(lineup.length, 2), Match(lineup.length, (1, 0), 1)
    queue, three = WinnerStays((0, 1, 2), 0, 3, 1, 4), Knockout(3)
    final = three.won_by(three.up[0])
    for order, match in (
        (queue, start),
        (replace(queue, line=(0, 1)), begun),
        (Knockout(16), start),
        (three, start),
        (final, start),
    ):
        yield UpNext(machine, Party(entrants, order, lineup.preset, match), order.up)
    for order in (queue, final.won_by(0)):
        yield Champion(machine, Party(entrants, order, lineup.preset, start), 1)


def _controls(machine, _lineup):
    def tap(name):
        control = Control(KEYBOARD, name, key_mark(name, {}))
        for change in (Change.PRESS, Change.RELEASE):
            page.feed(Signal(machine.now_us, change, None, control=control))

    yield (page := MappingPage(Operator(machine)))
    for name in ("Space", "Space", "F11", "Enter", "LeftCtrl", "LeftShift", *"ABCDEFGHIJKLM"):
        tap(name)
        yield page
    yield Message(page.operator, page.title, _("The new controls are in use."), good=True)


class Painter:
    """Paints frames in one layout."""

    def __init__(self, *, facing):
        self._facing, self.output = facing, SurfaceOutput(pygame.Surface(SIZE, 0, 32))
        self._painter = ScenePainter(RoomyArtCache(self.output.load))

    def paint(self, frame):
        return self._painter.paint(
            frame._replace(facing=self._facing), Box.of_pixels(0, 0, *SIZE), cards_fly=False
        )


def save_contact_sheets(language, folder):
    painter, pictures = Painter(facing=False), []
    for frame in frames(language):
        painter.output.submit(painter.paint(frame), None)
        pictures.append(painter.output.screenshot().copy())
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, len(pictures), 12):
        sheet = pygame.Surface((3 * SIZE[0], 4 * SIZE[1]))
        for at, picture in enumerate(pictures[first : first + 12]):
            sheet.blit(picture, (at % 3 * SIZE[0], at // 3 * SIZE[1]))
        pygame.image.save(sheet, folder / f"{language}-{first // 12 + 1:02}.png")


if __name__ == "__main__":
    save_contact_sheets(sys.argv[1], Path(sys.argv[2]))
