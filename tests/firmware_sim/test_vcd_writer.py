import json
import shutil
import subprocess
from pathlib import Path

import pytest

from cabinet.cli.main import run
from cabinet.clock import MS, VirtualClock
from cabinet.errors import BadInput
from cabinet.inputs.edges import Edge
from cabinet.inputs.reader import PanelReader
from cabinet.settings import Settings
from firmware_sim._header import VirtualHeader
from firmware_sim._vcd_writer import Recorder

OPENED_US = 987_654_321
needs_sigrok = pytest.mark.skipif(not shutil.which("sigrok-cli"), reason="sigrok-cli is not installed")


def record_races(path):
    """Record races and dead heats through the real reader, and give what the game got."""
    settings, clock, decided = Settings(), VirtualClock(OPENED_US), []
    buttons, header = settings.pins.buttons(), VirtualHeader(clock)
    for turn, gap_us in enumerate([0, 50, 100, 150, 200, 250, 400, 20, 30, 40]):
        header.tap(23, OPENED_US + (turn + 1) * 50 * MS, hold_us=20 * MS)
        header.tap(26, OPENED_US + (turn + 1) * 50 * MS + gap_us, hold_us=20 * MS)
    reader = PanelReader(header, buttons, settings.input, clock, threaded=False)
    with Recorder(path, buttons) as recorder, reader:
        reader.watch(recorder)
        reader.watch(lambda _, decisions: decided.extend(decisions))
        for clock.now_us in range(OPENED_US, OPENED_US + 600 * MS, 16_667):
            reader.read()
    assert len(decided) == 40
    return recorder, [(d.dated_us - OPENED_US, d.at_us - OPENED_US, d.signal.pin) for d in decided]


def decoded(path, capsys):
    assert run(["decode", str(path)]) == 0
    events = map(json.loads, capsys.readouterr().out.splitlines())
    return [(event["t_us"], event["at_us"], event["pin"]) for event in events]


def test_a_recording_decodes_to_what_the_game_got_dead_heats_and_all(tmp_path, capsys):
    recorder, decided = record_races(tmp_path / "races.vcd")

    assert decoded(tmp_path / "races.vcd", capsys) == decided
    assert recorder.problem is None


@needs_sigrok
def test_sigrok_reads_a_recording_and_what_it_writes_back_decodes_the_same(tmp_path, capsys):
    _, decided = record_races(tmp_path / "races.vcd")
    for arguments in ("-I vcd -i races.vcd -o races.sr", "-i races.sr -O vcd -o again.vcd"):
        subprocess.run(["sigrok-cli", *arguments.split()], cwd=tmp_path, check=True, timeout=60)

    assert "libsigrok" in (tmp_path / "again.vcd").read_text()
    assert decoded(tmp_path / "again.vcd", capsys) == decided


def test_edges_that_arrive_out_of_order_are_written_at_their_own_times(tmp_path, capsys):
    with Recorder(tmp_path / "t.vcd", [17, 27, 22]) as recorder:
        recorder([Edge(100, 17, False), Edge(100, 27, False), Edge(100, 22, True)])
        recorder([Edge(1_150, 17, True), Edge(1_120, 9, True), Edge(1_100, 27, True)])

    assert decoded(tmp_path / "t.vcd", capsys) == [(1_000, 1_550, 27), (1_050, 1_600, 17)]


def test_a_recording_in_which_the_pins_never_opened_is_still_a_whole_file(tmp_path, capsys):
    with Recorder(tmp_path / "t.vcd", [17]):
        pass

    assert decoded(tmp_path / "t.vcd", capsys) == []


@pytest.mark.parametrize("name", ["no/such/folder.vcd", "."])
def test_a_path_that_cannot_be_written_is_refused_at_once(tmp_path, name):
    with pytest.raises(BadInput, match="Cannot record to"), Recorder(tmp_path / name, [17]):
        pass


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_disk_ends_the_recording_and_not_the_game():
    recorder, _ = record_races(Path("/dev/full"))

    assert "No space left" in recorder.problem
