import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from cabinet.bench.measurement import Measurement
from cabinet.cli import main
from cabinet.cli.bench import summary
from cabinet.clock import SECOND
from cabinet.scenes.table.replay_viewer import ReplayViewer
from cabinet.storage.replays import replay_file
from tests.waiting import until

ROOT = Path(__file__).parents[2]
REPLAYS = sorted((ROOT / "tests" / "fixtures" / "replays").glob("*.replay"))
COMMAND = [sys.executable, "-m", "cabinet.cli"]


def _environment(**changes):
    unwanted = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    return {name: value for name, value in os.environ.items() if name not in unwanted} | changes


def _demo(folder, *more):
    assert (
        main.run(
            ["demo", "--headless", "--seconds", "12", "--size", "400x240", "--frames", str(folder), *more]
        )
        == 0
    )
    return [path.read_bytes() for path in sorted(folder.iterdir())]


def test_a_headless_demo_saves_a_picture_a_second_and_a_seed_repeats_it(tmp_path):
    frames = _demo(tmp_path / "a", "--seed", "1")
    assert len(frames) == len(set(frames)) == 12
    assert Image.open(tmp_path / "a" / "frame-0012.png").size == (400, 240)
    assert _demo(tmp_path / "b", "--seed", "1") == frames
    assert _demo(tmp_path / "c", "--seed", "2")[-1] != frames[-1]
    assert not list(Path.home().iterdir())


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("demo --size 12", "--size"),
        ("demo --size 99999x99999", "--size"),
        ("demo --seconds -1", "--seconds"),
        ("demo --seconds nan", "--seconds"),
        ("demo --seed x", "--seed"),
        ("demo --headless --frames a-file/x", "--frames"),
        ("demo --set rules.joker=true", "rules.jokers"),
        ("play --backend gpio", "gpiod"),
        ("play --set screen.rotation=45", "screen.rotation"),
        ("sim --nonsense", "--nonsense"),
        ("sim --config no-such.toml", "no-such.toml"),
        ("replay no-such.replay", "no-such.replay"),
        ("plya", "plya"),
    ],
)
def test_a_wrong_call_gets_one_line_that_names_it_and_status_2(capsys, monkeypatch, tmp_path, words, named):
    monkeypatch.chdir(tmp_path)
    Path("a-file").touch()
    assert main.run(words.split()) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert named in err


@pytest.mark.parametrize(("pi", "module"), [(True, "play"), (False, "sim")])
def test_with_no_command_a_pi_plays_and_anything_else_simulates(monkeypatch, capsys, pi, module):
    monkeypatch.setattr(main, "on_a_pi", lambda: pi)
    assert main.run(["--data-dir", "x", "--help"]) == 0
    assert f"speed-cabinet {module} " in capsys.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("driver", "named"), [({}, "demo --headless"), ({"SDL_VIDEODRIVER": "kmsdrm"}, "KMSDRM")]
)
def test_with_no_display_it_says_so(driver, named):
    if any(Path("/dev/dri").glob("card*")):
        pytest.skip("this machine has a screen of its own")
    done = subprocess.run(
        COMMAND, cwd=ROOT, env=_environment(**driver), capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert named in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs POSIX signals and a datagram socket")
@pytest.mark.parametrize(("stop", "status"), [("SIGTERM", 0), ("SIGHUP", 0), ("SIGINT", 130)])
def test_a_signal_closes_everything_in_order(tmp_path, stop, status):
    import socket

    stop = getattr(signal, stop)

    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        address = f"@speed-cabinet-test-{os.getpid()}"
        systemd.bind("\0" + address[1:])
        systemd.settimeout(60)
        words = ["play", "--backend", "sim", "--record", tmp_path / "pins.vcd", "--data-dir", tmp_path]
        environment = _environment(SDL_VIDEODRIVER="dummy", NOTIFY_SOCKET=address)
        with subprocess.Popen(
            [*COMMAND, *words],
            cwd=ROOT,
            env=environment,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # a background job may ignore it
        ) as game:
            try:
                assert b"READY=1" in systemd.recv(100)
                game.send_signal(stop)
                until(lambda: systemd.recv(100) == b"STOPPING=1")
                assert (game.wait(60), game.stderr.read()) == (status, b"")
            finally:
                game.kill()
    assert main.run(["decode", str(tmp_path / "pins.vcd")]) == 0


def test_pins_that_cannot_be_opened_are_reported_and_never_simulated(monkeypatch, capsys, tmp_path):
    from cabinet.loop import Loop

    if any(Path("/dev").glob("gpiochip*")):
        pytest.skip("this machine has real pins")
    seen = []
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(
        Loop,
        "run",
        lambda loop: seen.extend(
            [loop.engine.reader.name, loop.engine.reader.problem, loop.paint(loop.engine.step())]
        ),
    )
    assert main.run(["play", "--data-dir", str(tmp_path)]) == 0
    backend, problem, sprites = seen
    assert backend != "sim"
    assert problem in capsys.readouterr().err
    assert "The buttons cannot be read" in [sprite.picture.words for sprite in sprites]


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.stem)
def test_a_stored_round_is_checked_and_watched_to_its_end(new_cabinet, capsys, path):
    assert main.run(["replay", str(path), "--check"]) == 0
    assert "same round" in capsys.readouterr().out

    def watch(machine):
        yield ReplayViewer(machine, replay_file.read(path))

    cabinet = new_cabinet(size=(400, 240), fps=1, opening=watch)
    scene = cabinet.scene
    cabinet.wait_for(lambda: not cabinet.paint() or cabinet.scene is not scene, seconds=900)
    assert scene.presenter.result.cards_left == tuple(
        seat.cards_left for seat in scene.presenter.snapshot.seats
    )


def test_a_replay_pauses_and_slows_down(new_cabinet):
    def watch(machine):
        yield ReplayViewer(machine, replay_file.read(REPLAYS[0]))

    def table_seconds_in_two():
        began_us = cabinet.scene.table_us(cabinet.clock())
        cabinet.advance(ms=2000)
        return (cabinet.scene.table_us(cabinet.clock()) - began_us) / SECOND

    cabinet, speeds = new_cabinet(opening=watch), []
    for press in ("p1.hand1", "start", "start", "p2.hand3"):
        cabinet.tap_each(press)
        speeds.append(table_seconds_in_two())
    assert speeds == [1, 0, 1, 0.5]


def test_benchs_summary_names_the_renderer_what_missed_and_the_way_to_720p():
    slow = summary(
        [Measurement("frame_and_present_p99", 30, "ms", 16.7), Measurement("start", 9, "ms")], "opengles2"
    )
    assert "opengles2" in slow
    assert "Over their limits: frame_and_present_p99." in slow
    assert "screen.size=1280x720" in slow
    assert "Every target is met" in summary(
        [Measurement("frame_and_present_p99", 3, "ms", 16.7)], "opengles2"
    )


def test_bench_prints_its_results_as_json(monkeypatch, capsys):
    from cabinet.bench import frames, records, start_and_memory, switch_filter, worst_frame

    few_frames = frames.time_frames
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(frames, "time_frames", lambda loop, clock, *_: few_frames(loop, clock, 24, 0))
    monkeypatch.setattr(switch_filter, "measure", lambda _full: [Measurement("input_delay_mean", 2, "ms")])
    monkeypatch.setattr(records, "measure", lambda _full: [])
    monkeypatch.setattr(
        worst_frame, "find_worst", lambda *_, **__: worst_frame.TimedFrame(1, "Title", "upright")
    )
    monkeypatch.setattr(start_and_memory, "_STARTS", 1)
    monkeypatch.setattr(start_and_memory, "_ONE_LOOP_HOURS", 0.002)
    assert main.run(["bench", "--json"]) == 0
    results = {result["name"]: result for result in json.loads(capsys.readouterr().out)["results"]}
    assert all(set(result) == {"name", "value", "unit", "limit"} for result in results.values())
    assert results["frame_cpu_ratio"]["limit"] == 0.25
    assert results["frame_cpu_ratio"]["value"] > 0 < results["start_ratio"]["value"]
