"""The workbench as a person uses it: find the words on the screen, click them, and read what it says."""

import pytest

from cabinet.clock import MS, SECOND, VirtualClock
from cabinet.inputs.reader import PanelReader
from cabinet.panel import PILE_CAPS, SEAT_CAPS, Change
from cabinet.settings import Settings
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.box import Box
from cabinet.view.render.pen import Pen
from cabinet.view.render.sprites import SOLID, Picture
from cabinet.view.simulator.workbench import Workbench
from cabinet.view.simulator.workbench_state import WorkbenchState
from firmware_sim._header import VirtualHeader


class WorkbenchUser:
    def __init__(self, size=(600, 900)):
        settings, self.clock = Settings(), VirtualClock(10 * SECOND)
        self.header = VirtualHeader(self.clock)
        self.reader = PanelReader(
            self.header, settings.pins.buttons(), settings.input, self.clock, threaded=False
        )
        self.state = WorkbenchState(self.header, settings.pins.buttons(), self.clock, self.reader.health, 200)
        self.reader.watch(self.state.scope)
        self.workbench = Workbench(self.state, self.clock)
        self.art_cache = ArtCache(lambda surface: Picture(*surface.get_size(), None))
        self.box = Box.of_pixels(0, 0, *size)
        self.signals = []

    def wait(self, ms):
        for _ in range(4):
            self.clock.now_us += ms * MS // 4
            self.signals += self.reader.read().signals
            self.state.update()
        self.sprites = []
        self.workbench.paint(Pen(self.art_cache, PILE_CAPS["green_red"], self.box, self.sprites))

    @property
    def words(self):
        return "".join(sprite.picture.words for sprite in self.sprites)

    def find(self, words):
        texts = [sprite for sprite in self.sprites if sprite.picture.words]
        for index, sprite in enumerate(texts):
            if "".join(each.picture.words for each in texts[index : index + 9]).startswith(words):
                x, y, w, h = sprite.rect
                return x + w // 2, y + h // 2
        raise AssertionError(f"{words!r} is not on the screen")

    def click(self, *labels):
        for label in labels:
            self.workbench.mouse_down(self.find(label))
            self.workbench.mouse_up()
            self.wait(40)

    def changes(self, pin):
        return [signal.change for signal in self.signals if signal.pin == pin]


@pytest.fixture
def user():
    user = WorkbenchUser()
    with user.reader:
        user.wait(40)
        yield user


def test_a_staged_race_goes_to_the_earlier_worn_switch_and_is_shown_on_the_scope(user):
    user.click("p2.right", "Worn", "250 µs", "Stage a race")
    user.wait(200)

    assert "Player 2 won the last race by 250 µs" in user.words
    assert user.reader.health()[16].bounce_us >= 3 * MS
    scope = user.state.scope
    assert scope.frozen
    assert scope.start_us < scope.race.start_us < scope.end_us <= scope.start_us + 10 * MS


def test_a_staged_dead_heat_says_that_it_was_tossed_for(user):
    user.click("100 µs", "Stage a race")
    user.wait(200)

    assert "Dead heat, 100 µs apart" in user.words


def test_a_race_that_a_broken_wire_misses_says_so_and_not_the_result_before(user):
    user.click("Stage a race")
    user.wait(200)
    user.click("p2.left", "Broken", "Stage a race")
    user.wait(200)

    assert "No race: p2.left gave no press" in user.words


@pytest.mark.parametrize(
    ("control", "says"),
    [("Worn", "Needs more presses"), ("Stuck", "Looks held, so far"), ("Broken", "Looks unpressed")],
)
def test_damage_sets_the_scope_running_and_is_not_called_no_fault(user, control, says):
    user.click("Freeze", control)

    assert says in user.words
    assert not user.state.scope.frozen


def test_the_highlight_follows_a_name_that_moves_when_it_is_chosen(user):
    user.workbench.mouse_moved(user.find("p1.hand2"))
    user.wait(40)
    height = user.sprites[-1].rect[3]

    user.click("p1.hand2")

    assert user.sprites[-1].rect[3] > 2 * height


def test_a_chattering_wire_is_set_aside_and_comes_back_when_it_is_repaired(user):
    user.click("p1.hand2", "Chattering")
    user.wait(600)
    assert "Set aside: chattering" in user.words

    user.click("Chattering")
    user.wait(600)
    assert "No fault found" in user.words
    assert user.changes(27) == [Change.CHATTERING, Change.RECOVERED]


def test_stuck_broken_and_noisy_wires_behave_as_named(user):
    user.click("p1.hand1", "Stuck", "p1.hand2", "Broken", "p1.hand3", "Noisy")
    user.header.tap(27)
    user.wait(61_000)

    assert user.changes(17) == [Change.PRESS, Change.RELEASE, Change.STUCK]
    assert user.changes(27) == user.changes(22) == []
    assert f"Spikes {user.reader.health()[22].spikes}" in user.words
    assert user.reader.health()[22].spikes > 100


def test_the_wheel_zooms_to_microseconds_without_losing_the_edge_under_the_pointer(user):
    scope = user.state.scope
    user.header.tap(23, first_us := user.clock() + 123, hold_us=300 * MS)
    user.wait(1_000)
    dot = next(sprite for sprite in reversed(user.sprites) if sprite.picture is not SOLID)

    for _ in range(20):
        user.workbench.wheel((dot.rect[0], dot.rect[1]), 1)
    user.wait(40)

    assert "1 µs a division" in user.words
    assert scope.start_us < first_us < scope.end_us


def test_dragging_pans_and_resume_goes_back_to_the_present(user):
    scope, end_us = user.state.scope, user.state.scope.end_us
    user.workbench.mouse_down((300, 200))
    user.workbench.mouse_moved((400, 200))
    user.workbench.mouse_up()
    user.wait(40)
    assert 400 * MS < end_us - scope.end_us < 500 * MS

    user.click("Resume")
    assert scope.end_us >= user.clock()


def test_the_header_lights_a_pin_while_it_is_low_and_then_all_is_still_again(user):
    def lamps_lit():
        top = user.find("40-PIN HEADER")[1]
        amber = [s for s in user.sprites if s.rect[1] > top and s.tint == SEAT_CAPS[0].color]
        return sum(not sprite.picture.words for sprite in amber)

    still = user.sprites
    assert lamps_lit() == 0

    user.header.tap(17, hold_us=200 * MS)
    user.wait(100)
    assert lamps_lit() == 1

    user.wait(3_000)
    assert user.sprites == still


@pytest.mark.parametrize("size", [(200, 300), (300, 450), (900, 700)])
def test_it_keeps_inside_its_box_at_any_size(size):
    user = WorkbenchUser(size)
    with user.reader:
        user.state.stage_race()
        user.wait(200)

    for x, y, w, h in (sprite.rect for sprite in user.sprites):
        assert -2 <= x <= x + w <= size[0] + 2
        assert -2 <= y <= y + h <= size[1] + 2
