"""The lamps of a whole cabinet, read from the simulated chip's registers."""

from random import Random

import pytest

from cabinet.clock import MS
from cabinet.errors import BadInput
from cabinet.panel import LAMPS, PANEL_BUTTONS
from cabinet.scenes.attract.demos import Demo
from cabinet.scenes.lights import Lights, Motion, Show
from cabinet.settings.build import build, parse_all
from cabinet.testing import VirtualCabinet
from tests.outputs.flashes import most_flashes_in_a_second
from tests.scenes.service_menu.navigation import go, move_to


def record(cabinet):
    """A list that grows by each frame's time, levels, and the levels that the scene asked for."""
    frames = []
    cabinet.listeners.append(
        lambda frame: frames.append(
            (
                frame.now_us,
                cabinet.lamp_board.levels(),
                frame.lights.levels(frame.now_us, reduced_motion=False),
            )
        )
    )
    return frames


def most_flashes(frames, column):
    return max(
        most_flashes_in_a_second([(row[0], row[column][lamp]) for row in frames]) for lamp in range(16)
    )


@pytest.mark.parametrize("game", ["speed", "california", "spit"])
def test_no_lamp_flashes_over_three_times_a_second_in_attract_mode_a_match_or_under_a_masher(
    new_cabinet, game
):
    settings = {
        "rules.game": game,
        "match.format": "single",
        "play.p1_hints": True,
        "play.opponent": "expert",
    }
    cabinet, rng = new_cabinet(settings | ({"rules.spit_rounds": 1} if game == "spit" else {})), Random(1)
    frames = record(cabinet)
    cabinet.advance(ms=12_000)
    cabinet.start_match("p1")
    for _ in range(40):
        cabinet.tap_each(rng.choice(["p1.hand2", "p1.left", "p1.left", "p2.hand1"]), gap_ms=100)
    cabinet.play_match("p1")
    cabinet.advance(ms=3000)

    assert most_flashes(frames, 2) > 3
    assert most_flashes(frames, 1) <= 3


def test_a_scene_cannot_get_a_strobe_past_the_limit(cabinet):
    cabinet.scene.lights = lambda _: Lights(shows=(Show(LAMPS, 1, Motion.PULSE, 130 * MS),))
    frames = record(cabinet)
    cabinet.advance(ms=3500)
    assert most_flashes(frames, 1) == 3


def test_with_reduced_motion_a_lamp_changes_only_when_what_it_means_does(new_cabinet):
    cabinet = new_cabinet(
        {"screen.reduced_motion": True, "match.format": "single", "play.opponent": "expert"}
    )
    seen, motions = {}, set()

    def note(frame):
        seen.setdefault(frame.lights, set()).add(
            tuple(frame.lights.levels(frame.now_us, reduced_motion=True))
        )
        motions.update(show.motion for show in frame.lights.shows)

    cabinet.listeners.append(note)
    frames = record(cabinet)
    cabinet.advance(ms=3000)
    assert len({levels for _, levels, _ in frames}) == 1 and all(cabinet.lamps.values())
    cabinet.start_match("p1")
    for key in ("hand1", "left", "hand2", "right", "hand3", "left"):
        cabinet.tap_each(f"p1.{key}")
    cabinet.play_match("p1")

    assert motions == set(Motion)
    assert {len(levels) for levels in seen.values()} == {1}
    allowed = {round(level, 2) for [levels] in seen.values() for level in levels}
    assert {level for _, levels, _ in frames for level in levels} <= allowed


def test_brightness_scales_every_lamp_at_once_and_a_dimmed_screen_dims_them(new_cabinet):
    cabinet = new_cabinet({"lamps.brightness": 50, "screen.dim_minutes": 1}, fps=2)
    cabinet.hold("p1.hand3", ms=1500)
    assert (cabinet.lamps["p1.hand3"], cabinet.lamps["p1.hand1"], cabinet.marquee) == (0.5, 0.3, 0.5)
    cabinet.let_go("p1.hand3")
    cabinet.settings_store.change({"lamps.brightness": 0})
    cabinet.next_frame()
    assert set(cabinet.lamp_board.levels()) == {0}
    cabinet.settings_store.change({"lamps.brightness": 100})
    cabinet.wait_for(lambda: cabinet.director.describe().dimmed, seconds=200)
    assert 0 < max(cabinet.lamp_board.levels()) <= 0.3


def test_nothing_is_written_while_nothing_changes(cabinet):
    go(cabinet)
    cabinet.advance(ms=1000)
    writes = cabinet.lamp_board.writes
    cabinet.advance(ms=5000)
    assert cabinet.lamp_board.writes == writes and any(cabinet.lamps.values())


def test_an_unplugged_board_changes_nothing_but_a_notice_and_is_found_again(new_cabinet):
    with_lamps, without = new_cabinet(), new_cabinet()
    without.lamp_board.unplug()
    for cabinet in (with_lamps, without):
        cabinet.start_match("p1")
        cabinet.advance(ms=4000)
        cabinet.tap_each("p1.hand2", gap_ms=1500)
    assert without.table == with_lamps.table
    assert [notice.partition(". ")[0] for notice in without.notices] == [
        "No lamp board answers at address 0x40"
    ]

    without.lamp_board.plug_in()
    for cabinet in (with_lamps, without):
        cabinet.advance(ms=1100)
    assert (without.notices, without.lamps) == ([], with_lamps.lamps)
    assert without.lamps["p1.hand2"] == 1


def test_a_board_that_loses_power_between_two_writes_is_set_up_again(cabinet):
    go(cabinet)
    before = cabinet.lamps
    cabinet.lamp_board.plug_in()
    assert cabinet.lamps != before
    cabinet.advance(ms=1100)
    assert (cabinet.lamps, cabinet.notices) == (before, [])


def test_the_lamps_go_dark_on_exit_even_after_an_error():
    with pytest.raises(RuntimeError), VirtualCabinet() as cabinet:
        cabinet.advance(ms=500)
        assert cabinet.marquee and any(cabinet.lamps.values())
        raise RuntimeError
    assert not cabinet.marquee and not any(cabinet.lamps.values())


@pytest.mark.parametrize("fitted", [False, True])
def test_a_virtual_clock_never_reaches_the_real_bus(new_cabinet, monkeypatch, fitted):
    monkeypatch.setattr("cabinet.lamps.open_header_bus", lambda: pytest.fail("opened"))
    cabinet = new_cabinet({"lamps.fitted": fitted}, lamp_board=None)
    cabinet.wait_for(Demo)
    assert cabinet.notices == []


@pytest.mark.parametrize("pin", [2, 3])
def test_lamps_and_a_button_cannot_share_a_pin(pin):
    assert build({"pins.start": pin}).pins.start == pin
    with pytest.raises(BadInput, match=f"pins.start uses GPIO{pin}, which the lamps need.*8 is free"):
        build({"pins.start": pin, "lamps.fitted": True})


def test_the_address_may_be_typed_as_i2c_tools_print_it():
    assert parse_all({"lamps.address": "0x4A"}) == parse_all({"lamps.address": 74})
    with pytest.raises(BadInput, match="from 64 to 111"):
        parse_all({"lamps.address": "0x70"})


@pytest.mark.parametrize(("fitted", "claimed"), [(False, {2, 3}), (True, set())])
def test_the_wizard_spares_the_lamps_pins(new_cabinet, fitted, claimed):
    cabinet = new_cabinet({"lamps.fitted": fitted})
    go(cabinet, "Wiring wizard")
    assert cabinet.reader.health().keys() & {2, 3, 8} == claimed | {8}


def lit_channels(cabinet):
    return [channel for channel, level in enumerate(cabinet.lamp_board.levels()) if level]


def test_the_lamp_test_lights_each_channel_alone_then_all_then_none(cabinet):
    go(cabinet, "Lamps", "Lamp test")
    for channel in (*range(16), 0, 1):
        assert lit_channels(cabinet) == [channel]
        cabinet.advance(ms=1000)
    cabinet.tap_each("p1.hand1", gap_ms=3000)
    assert [name for name, level in cabinet.lamps.items() if level] == [str(PANEL_BUTTONS[1])]
    cabinet.tap_each("p1.right")
    assert set(cabinet.lamp_board.levels()) == {1}
    cabinet.tap_each("p1.right")
    assert lit_channels(cabinet) == []


def test_the_lamp_test_says_why_nothing_lights(new_cabinet):
    cabinet = new_cabinet(lamp_board=None)
    go(cabinet, "Lamps", "Lamp test")
    assert "Fitted" in cabinet.scene.problem
    cabinet = new_cabinet({"lamps.brightness": 10})
    go(cabinet, "Lamps")
    move_to(cabinet, "Brightness")
    cabinet.tap_each("p1.hand3")
    go(cabinet, "Lamp test")
    assert "brightness 0" in cabinet.scene.problem
