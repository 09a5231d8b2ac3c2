import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from cabinet.clock import MS, SECOND
from cabinet.errors import BadInput, CabinetError
from cabinet.round import events
from cabinet.rules.game import RULES_VERSION
from cabinet.rules.presets import PRESETS
from cabinet.settings.game import RuleSettings
from cabinet.storage.replays.json_values import EVENTS
from cabinet.storage.replays.replay_file import MOST_BYTES, Playback, Replay, check, decode, encode, read
from cabinet.table import Occupant, Table
from tests.round.staging import cpu_table
from tests.storage.replays.fuzz import fuzz, short_rounds

SAMPLES = Path(__file__).parents[2] / "fixtures" / "replays"
SHORT = short_rounds()[0]


def edited(change):
    document = json.loads(gzip.decompress(encode(SHORT)))
    change(document)
    return gzip.compress(json.dumps(document).encode())


def first(document, part):
    """The first moment after the deal that has this part."""
    return next(moment[part] for moment in document["moments"][1:] if part in moment)


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_a_round_comes_back_from_its_file_unchanged_and_recomputes(preset):
    table = cpu_table("hard,medium", preset.rules)
    table.play_out()
    data = encode(Replay.of(table))
    assert len(data) < 20_000
    assert decode(data) == Replay.of(table)
    assert check(decode(data)) is None


@pytest.mark.parametrize(
    ("name", "result"), [("speed", (0, (0, 1))), ("california", (0, (0, 1))), ("spit", (None, (26, 26)))]
)
def test_the_first_release_s_replays_still_play(name, result):
    replay = read(SAMPLES / f"{name}-v1.replay")
    playback = Playback(replay, 0)
    playback.advance(replay.duration_us)
    assert (playback.result.winner, playback.result.cards_left) == result
    # If this fails, a ruling has changed: raise RULES_VERSION, and add samples made under the new one.
    assert replay.rules_version < RULES_VERSION or check(replay) is None


def test_an_even_round_s_sample_still_checks_and_needs_its_transfers():
    replay = read(SAMPLES / "even-v2.replay")
    assert replay.transfers == ((0, 1, 9),)
    assert replay.rules_version < RULES_VERSION or check(replay) is None
    assert '"transferred"' in check(replace(replay, transfers=(), rules_version=RULES_VERSION))


def test_a_first_game_s_sample_still_checks():
    replay = read(SAMPLES / "first-game-v2.replay")
    assert replay.rules == RuleSettings(first_game=True)
    assert replay.rules_version < RULES_VERSION or check(replay) is None


def test_a_round_is_written_in_the_oldest_version_that_holds_it():
    replays = (SHORT, read(SAMPLES / "even-v2.replay"), read(SAMPLES / "first-game-v2.replay"))
    documents = [json.loads(gzip.decompress(encode(replay))) for replay in replays]
    assert [document["version"] for document in documents] == [1, 2, 2]
    released = json.loads(gzip.decompress((SAMPLES / "speed-v1.replay").read_bytes()))
    assert (list(documents[0]), list(documents[0]["rules"])) == (list(released), list(released["rules"]))


def test_every_kind_of_event_can_be_stored():
    kinds = {
        kind
        for kind in vars(events).values()
        if isinstance(kind, type) and issubclass(kind, events.RoundEvent)
    }
    assert kinds - {events.RoundEvent} == set(EVENTS.values())


def test_a_playback_shows_what_a_table_started_at_that_time_would():
    def deal(start_us):
        seating = [Occupant("masher", hints=True), Occupant("expert")]
        return Table(RuleSettings(), seating, seed=3, start_us=start_us, facing=True)

    recorded, table = deal(5 * SECOND), deal(900 * SECOND)
    recorded.play_out()
    playback = Playback(decode(encode(Replay.of(recorded))), 900 * SECOND)
    while table.result is None:
        for source in (table, playback):
            source.advance(source.now_us + 70 * MS)
        assert (playback.take_events(), playback.snapshot()) == (table.take_events(), table.snapshot())
        assert (playback.result, playback.snapshot() is playback.snapshot()) == (table.result, True)


def test_a_round_from_other_rules_plays_but_is_not_recomputed():
    replay = decode(edited(lambda document: document.update(rules_version=RULES_VERSION + 1, signals=[])))
    playback = Playback(replay, 0)
    playback.advance(60 * SECOND)
    assert playback.take_events() == SHORT.events
    with pytest.raises(CabinetError, match=f"rules version {RULES_VERSION + 1}"):
        check(replay)


def test_check_names_the_first_difference():
    signals = list(SHORT.signals)
    signals[2] = signals[2]._replace(button=signals[2].button._replace(seat=1))
    assert check(replace(SHORT, signals=tuple(signals))).startswith(
        'The file has "played" at 3.000000 s (seat 0,'
    )
    assert check(replace(SHORT, signals=())).endswith("its presses give nothing more.")


def test_check_notices_cards_that_the_presses_did_not_move():
    data = edited(lambda document: document["moments"][-1].update(piles={"side.0": [False, 1, "QS"]}))
    assert "cards do not lie" in check(decode(data))


def test_an_unfinished_round_makes_no_replay():
    with pytest.raises(ValueError, match="finished"):
        Replay.of(cpu_table("easy,easy"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.update(version=3), "Upgrade"),
        (lambda d: d.update(transfers=[[0, 2, 1]]), "out of range"),
        (lambda d: d.update(transfers=[[0, 1, 10**9]]), "out of range"),
        (lambda d: d.update(transfers=[[1, 1, 3]]), "to itself"),
        (lambda d: d.update(format="other"), "not a replay"),
        (lambda d: d.pop("seed"), "'seed' is missing"),
        (lambda d: d.update(facing=1), "expected bool"),
        (lambda d: d["rules"].update(hand_size=9), "rules.hand_size"),
        (lambda d: d.update(seating=[{}] * 5), "not 5"),
        (lambda d: d["seating"][0].update(player="\x1b[2J"), "no proper name"),
        (lambda d: d["signals"].append([0, "press", "p3.left"]), "no button 'p3.left'"),
        (lambda d: d["signals"].append([10**9, "press", "p1.left"]), "out of range"),
        (lambda d: d.update(moments=[]), "no deal"),
        (lambda d: d["moments"].pop(), "one result"),
        (lambda d: d["moments"][-1].update(after_us=10**12), "times are out of order"),
        (lambda d: d["moments"][0]["piles"].pop("side.0"), "pile is missing"),
        (lambda d: first(d, "piles").update({"side.0": [False, 1, "6H"]}), "two places"),
        (lambda d: first(d, "piles").update({"row.0.0": [False, 0, ""]}), "no place 'row.0.0'"),
        (lambda d: first(d, "table").update(phase_until_us=None), "times are out of order"),
        (lambda d: first(d, "table").update(focus=2), "out of range"),
        (lambda d: first(d, "events")[0].update(number=9), "countdown"),
        (lambda d: first(d, "events")[0].pop("number"), "wrong fields"),
    ],
)
def test_a_file_that_could_not_be_shown_is_refused_with_the_cause(change, message):
    with pytest.raises(BadInput, match=message):
        decode(edited(change))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "not a replay"),
        (lambda: b"[rules]\n", "not a replay"),
        (lambda: gzip.compress(b"[" * 100_000), "not a replay"),
        (lambda: gzip.compress(b"\xff\xfe\xfd"), "not a replay"),
        (lambda: encode(SHORT)[:-9], "cut off"),
        (lambda: encode(SHORT)[:-8] + bytes(8), "checksum"),
        (lambda: gzip.compress(bytes(MOST_BYTES + 1), compresslevel=1), "over 8 MB"),
        (lambda: encode(SHORT) + bytes(MOST_BYTES), "over 8 MB"),
    ],
)
def test_a_file_that_is_no_whole_replay_is_refused_by_name(tmp_path, make, message):
    path = tmp_path / "round.replay"
    path.write_bytes(make())
    with pytest.raises(BadInput, match=f"round.replay.*{message}"):
        read(path)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "gone.replay", tmp_path):
        with pytest.raises(BadInput, match="Cannot read the replay"):
            read(path)


def test_corrupted_files_are_refused_or_still_play():
    assert {"refused", "agrees", "differs"} <= set(fuzz(100, seed=1))
